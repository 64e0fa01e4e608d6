//go:build !linux

package speaker

func hushDriver() {}
