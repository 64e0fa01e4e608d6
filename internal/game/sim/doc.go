// Package sim is the game: its rules and its state, with no picture and no clock.
//
// [Compile] turns content into a [Program], which never changes. A [World] is
// the only game state, and [World.Step] plays one tick of it by running the
// systems that world.go lists. Bad content never panics: Compile refuses it,
// and a game that passes a limit stops with [World.Err].
//
// The same program, seed and actions give the same game on every machine. So
// no game depends on a map's order or on math.Sin, Exp or Pow, and every
// product that feeds a sum is wrapped in float64(…), which keeps the compiler
// from fusing the two on some processors.
//
// # Where to look
//
// Each word of the schemas is declared once, in a table that vocabulary.go holds
// against them. docs/programmers/extending.md adds an effect and a component.
//
//	to change                                    see
//	a component                                  component_NAME.go; component.go declares them
//	an event, a condition or an effect           rule_event.go, rule_condition.go, rule_effect.go
//	loops, and rules that come before a hit      rule_control.go
//	memory and signals; carrying and sides       rule_memory.go; rule_transport.go
//	a function or a name of formulas             formula_function.go, formula_name.go; formula.go compiles them
//	when rules run, and on whom                  rule_queue.go, rule_target.go, rule_area.go, rule_filter.go
//	counting what rules do, for the editor       rule_trace*.go, none of which may change a game
//	damage, deliveries, shots and targeting      combat_*.go
//	statuses                                     status*.go
//	how modifiers make an entity's numbers       number_*.go
//	actions, replays, cards, levels and XP       player*.go
//	waves, paths, terrain and pathfinding        stage*.go
//	how content is read                          compile*.go
//	entities, events, limits, snapshots, edits   world*.go
//	games for measuring, and walking times       query_*.go
//	speed                                        fast_*.go, none of which may change a game
//	a test of a rule of the game                 trials_test.go
package sim
