// Package templatetest holds only tests: those that play the built-in templates.
package templatetest
