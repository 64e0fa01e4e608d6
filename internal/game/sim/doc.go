// Package sim is the game: its rules and its state, with no picture and no clock.
//
// [Compile] turns content into a [Program], which never changes. A [World] is
// the only game state; [World.Step] plays one tick of it by running the systems
// listed in world.go. Each component has a file with its struct, the function
// that binds it from content, and its system; components.go lists them.
//
// The same program, seed and actions give the same game on every machine. So
// nothing here ranges over a map or calls math.Sin, Exp or Pow, and every
// product that feeds a sum is wrapped in float64(…), which keeps the compiler
// from fusing the two on some processors.
//
// Bad content never panics: Compile refuses it, and a game that passes a limit
// stops with [World.Err].
package sim
