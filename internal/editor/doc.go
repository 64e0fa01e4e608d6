// Package editor is the area of the window. Only ui and job know Fyne. What can be decided without
// widgets lies beside them, where it is tested without a window.
//
//	to                                              see                 and its widgets in
//	add a menu item or a key, or move a panel                           ui
//	add a dialog                                                        ui/dialogs
//	follow an edit or the selection                                     ui/document
//	work in the background                          job, job/modal
//	change how a field is edited                    (project/form)      ui/inspector
//	add a tool for stages                           canvas              ui/stagepane
//	change the palette or the layers panel          canvas              ui/tilepane
//	change how a terrain is marked                  marker              ui/stagepane
//	change how a look's parts are placed                                ui/lookpane
//	ask the system for a file                       filedialog          ui/dialogs
//	change the controls of a game, or the slicer    controls, slicer    ui/stagepane
//	change the rule sheet                           rulesheet           ui/rulepane
//	change the sheet                                grid                ui/sheetpane
//	change the JSON tab                             jsontext            ui/jsonpane
//	change Find anything                            finder              ui/palette
//	change F1, the manual's pages or the tour       guide               ui
//	remember more of the layout                     layout              ui
//	change a tab under the stage                    (lab)               ui/problems, ui/waves, ui/balance, ui/insight, ui/playtests
//	change the library or the welcome screen                            ui/library, ui/welcome
//	change the theme, a widget or a thumbnail                           ui/kit, ui/thumb
package editor
