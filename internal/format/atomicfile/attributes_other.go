//go:build !linux && !darwin

package atomicfile

func attributesOf(File) map[string][]byte { return nil }

func keepAttributes(File, map[string][]byte) {}
