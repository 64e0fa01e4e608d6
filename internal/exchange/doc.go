// Package exchange is the area of other programs' files, on their way in and out.
// An import is first a plan that can be shown, and then one command.
//
//	to                                              see
//	read a map                                      maps/tiled, maps/ldtk; both make a maps/tilemap
//	change the stage that a map becomes             maps/mapimport
//	read or write CSV and xlsx                      spreadsheet
//	hand a component to another project             parcel
//	write JSON for another engine                   roster
//	export a game                                   export; export/binaries finds or builds its player
//	change a game's pack, a zip or a macOS app      archive, which the player links too
package exchange
