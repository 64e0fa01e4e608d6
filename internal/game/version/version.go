// Package version says which Towersmith a program is.
package version

import (
	"runtime/debug"
	"strings"
)

// stamped is set by the linker, through Stamp.
var stamped string

// Stamp returns the linker's flag that gives a program a version.
func Stamp(version string) string {
	return "-X github.com/towersmith/towersmith/internal/game/version.stamped=" + version
}

// Packaged reports whether the program was built for a release package, and so has no source to hand.
func Packaged() bool { return stamped != "" }

// String returns the release's number, or else what Go knows of the commit.
func String() string {
	if Packaged() {
		return stamped
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version[1:]
	}
	return "development"
}
