//go:build !windows && !js

package main

import (
	"fmt"
	"os"
)

func showFatal(text string) { fmt.Fprintln(os.Stderr, text) }
