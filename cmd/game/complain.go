//go:build !windows && !js

package main

import (
	"fmt"
	"os"
)

func complain(text string) { fmt.Fprintln(os.Stderr, text) }
