// Package cli is the command line: all that towersmith does without a window.
//
// A command reads its arguments, calls the areas below, and prints. Anything that the
// editor could also use belongs in one of those areas, and not here. The exit status is
// 0 for success, 1 if the content is at fault, and 2 if the call or the system is.
//
// By task:
//
//   - Add a command: a file named after it, a line in [Run], and a script in testdata/scripts.
//   - Change a project: changeProject in project.go locks it, as set.go shows.
//   - Look up a REC argument: findRecord in project.go.
//   - Play a stage: game.go has the flags that simulate.go and shot.go share.
//   - Write a file that the user names: folder.Export, which spares every project's files.
//   - Print JSON, problems, notes or progress: output.go. For a pull request: github.go.
//   - Choose an exit status: contentError and status in cli.go.
package cli
