// Package testkit is the area of what tests share. No program imports it.
//
//	to                                              see
//	make a small, large or random project           fixture
//	check a package for fused arithmetic            fixture
//	get an X display, a pointer and a keyboard      xtest
//	make or measure a tone                          soundtest
//	test or time the templates by playing them      templatetest
package testkit
