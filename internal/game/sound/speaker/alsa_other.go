//go:build !linux

package speaker

func silenceDriverErrors() {}
