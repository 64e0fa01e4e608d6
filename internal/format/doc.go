// Package format is the lowest area: bytes and text. Nothing here knows what a project or a tower
// is. The public packages schema and content are built on it.
//
//	to                                              see
//	parse, edit or merge JSON, keeping its bytes    jsondoc
//	turn bytes into text, find conflict markers     textfile, textfile/encodings
//	write one file in one step                      atomicfile
//	read or draw a picture                          svg, bitmap
//	read an atlas, or an .aseprite file             atlas, aseprite
//	read a recording, or make a sound               clip, synth
//	look up a built-in sprite                       sprite
//	read a tile layer's rows                        tiles
//	pick the tile that joins its neighbours         wang
//	read a team's JSON Schemas                      teamschema
//	split "weapon:flame"                            componentkey
//	read or check a text that begins with "="       formula
//	word a count, a time or "Did you mean"          prose, nearest
//	map, find or count in a slice                   xslices
package format
