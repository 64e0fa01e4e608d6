// Package project is the area of the open project: edits, undo, saving and checks. It has no widgets,
// so the window and the command line change a project in the same way.
//
//	to                                              see
//	add a command that changes content              edit
//	change undo, saving or merging outside changes  workspace
//	load a project, or write a file a user names    folder
//	change how files are written, all or none       disk
//	change the crash journal or local history       recovery
//	add a warning, or a one-click fix               check, mend
//	get the open stage's compiled program           compiled
//	present a record as fields, a kind as a table   form, sheet
//	offer a ready step, or word a search for one    steps
//	find what names a record, a tag or an image     usage
//	write schemas for VS Code or TypeScript         schematext
//	send edits to a game in its own window          link
package project
