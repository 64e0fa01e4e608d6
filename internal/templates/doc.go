// Package templates holds only tests: those that play the built-in templates.
package templates
