// Command editor is Towersmith's window and its command line. It ships as towersmith.
package main

import (
	"os"

	"github.com/towersmith/towersmith/internal/cli"
)

func main() { os.Exit(cli.Run(os.Args[1:], os.Stdout, os.Stderr, openWindow)) }
