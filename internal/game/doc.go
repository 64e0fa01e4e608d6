// Package game is the area of the simulation, its picture and its sound: what the editor's preview and an
// exported game share. It reads a content.Project, and changes none. Data flows sim → scene → draw → paint.
//
//	to                                              see
//	change a rule, a component or an effect         sim, whose doc.go goes on from here; ecs is its storage
//	find out what a record does, by playing it      measure
//	put content or a hit into words                 describe
//	change the HUD, an effect on screen or a key    scene
//	change how ground, scenery and figures look     view; art makes the bitmaps
//	add a shape                                     draw, and then both paint/soft and paint/gpu
//	change what is heard                            sound; sound/speaker is the device
//	change the clock, the menus or saved progress   play
//	go back in time, or edit in mid-game            rewind
//	save a still or a GIF                           capture
//	see whether a window can open, or the version   display, version
package game
