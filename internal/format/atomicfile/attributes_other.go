//go:build !linux && !darwin

package atomicfile

func attributesOf(file) map[string][]byte { return nil }

func keepAttributes(file, map[string][]byte) {}
