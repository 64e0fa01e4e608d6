package guide

// The topics of the panels. Each names the page of the manual that it sums up.
var (
	Welcome = Topic{
		Title: "Towersmith", Page: "designers/tutorial", Text: "Compose towers, enemies, cards and stages out of components, press Play, and see the real game run beside the form.",
		Terms: []Term{
			{"Take the tour", "Make a tower and play it, in about two minutes."},
			{"A template", "Play it as it is, or edit it into a game of your own. Nothing is written until you save."},
			{"Open a project", "Go on with a game that is in a folder."},
		},
	}
	Canvas = Topic{
		Title: "The stage canvas", Page: "designers/stages", Text: "Draw the roads, paint the ground and place things. Each tool is on the canvas's left, and says what it does when you point at it.",
		Terms: []Term{
			{"To place something", "Drag it from the library onto the stage."},
			{"To move about", "Turn the wheel to zoom. Drag with the middle button, or with Space held."},
			{"To send enemies", "A stage needs a path, and a wave in the Waves tab below."},
		},
	}
	Game = Topic{
		Title: "The running game", Page: "designers/playtesting", Text: "This is the real game, with your unsaved edits. Each change in the form reaches it as it runs.",
		Terms: []Term{
			{"To build", "Pick a tower from the bar below the game, and click a free tile."},
			{"To rewind", "Drag along the timeline under the game."},
			{"To ask why", "Open Events, and click a leak or a death."},
			{"F5, F6, F8", "Play from the start, pause, stop."},
		},
	}
	Sheet = Topic{
		Title: "The sheet", Page: "designers/sheets", Text: "One kind of record as a table. The row under the cursor is the record in the form.",
		Terms: []Term{
			{"To change a cell", "Type, and press Enter."},
			{"To change many", "Select them, and type a number, or a change such as +10%."},
			{"To use a spreadsheet", "Copy and paste, or export and import from the File menu."},
		},
	}
	Rules = Topic{
		Title: "The rule sheet", Page: "designers/rules", Text: "The selected record's rules, a line for each step, with what the game below has made of them.",
		Terms: []Term{
			{"To add a step", "Click a line, and type a word such as kill, slow or health."},
			{"To change a value", "Click its chip, or drag a number sideways."},
			{"To find out why", "Read the counts, and the notes beside the steps. Amber says that it has gone so every time."},
			{"For all else", "Right-click a line."},
		},
	}
	Waves = Topic{
		Title: "Waves", Page: "designers/stages", Text: "The enemies that the stage sends, along a line of time.",
		Terms: []Term{
			{"A wave", "Waits for the one before to be gone, and then runs its groups side by side."},
			{"A group", "So many of one enemy, one after another. Drag it to move it, and click it to see its fields."},
		},
	}
	Balance = Topic{
		Title: "Balance", Page: "designers/balancing", Text: "A bot plays the stage many times, with your unsaved edits, and the charts tell how that went. Choose its skill, and press Run.",
	}
	Inspect = Topic{
		Title: "Inspecting a game", Page: "designers/playtesting", Text: "Three tabs explain the game that is being played.",
		Terms: []Term{
			{"Inspect", "The live numbers of what you click in the game, and where each comes from."},
			{"What if", "The same game played again, after your edits."},
			{"Events", "Each hit, death and leak. Click one to go to that moment."},
		},
	}
)
