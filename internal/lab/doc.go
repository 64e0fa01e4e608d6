// Package lab is the area of questions that are asked of a game, and answered by playing it.
// It has no widgets, and changes no project.
//
//	to                                              see
//	change how the bot plays                        bot
//	play many games, or tune a number               sweep
//	find which records decide a stage               sweep, dependencies.go
//	add a finding or a chart to Balance             report; chart lays them out
//	add an expectation of playtests                 playtest
//	animate the scene of a measured record          testrange
//	say what a game's rules have done               ruletrace
//	explain a running game                          inspect
//	compare a recording before and after an edit    whatif
package lab
