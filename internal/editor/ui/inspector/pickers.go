package inspector

import (
	"cmp"
	"image"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/editor/ui/kit"
	"github.com/towersmith/towersmith/internal/format/formula"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/format/xslices"
	"github.com/towersmith/towersmith/internal/game/sound"
	"github.com/towersmith/towersmith/internal/project/edit"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// A fieldSelect is a button that shows a cell's value, and opens a picker for it.
type fieldSelect struct {
	kit.Select
	cell form.Cell
}

func newFieldSelect(in *Inspector, open func(c form.Cell, beside fyne.CanvasObject)) *fieldSelect {
	s := &fieldSelect{}
	s.Select = kit.NewSelect("", func() { open(s.cell, s.Button) })
	in.explainOnHover(s.Button, &s.cell)
	return s
}

// put shows a choice, dimmed if it is not the record's own.
func (s *fieldSelect) put(c form.Cell, picture *image.RGBA, label string) {
	s.cell, s.Button.ID = c, "Field "+c.Pointer.String()
	colour := theme.ColorNamePlaceHolder
	if c.Origin() == form.Own {
		colour = theme.ColorNameForeground
	}
	s.Put(picture, cmp.Or(label, c.UnsetText()), colour)
}

func newChoiceControl(in *Inspector) control {
	s := newFieldSelect(in, in.pickChoiceOf)
	return control{object: s.Button, input: s.Button, show: func(c form.Cell) {
		s.put(c, nil, cmp.Or(c.Field.Option(c.Text()).Label, c.Binding(c.Text()), c.Text()))
	}}
}

// pickChoiceOf offers what a choice can be, and writes the pick.
func (in *Inspector) pickChoiceOf(c form.Cell, beside fyne.CanvasObject) {
	pickChoice(c, c.Field, beside, func(value string) {
		in.changeToKind(c, c.Field, value, "Change "+c.Title, func(e *edit.Edit, file string) error { return e.Choose(file, c.Pointer, value) })
		in.explain(c.Field.Help + " " + c.Field.Option(value).Help)
	})
}

// pickChoice offers what makes sense of a choice that is the cell, or says what kind of thing goes into it.
func pickChoice(c form.Cell, f *schema.Field, beside fyne.CanvasObject, onPick func(string)) {
	picker := kit.Picker{Current: c.Text(), OnPick: onPick, Options: choices(c, f)}
	if f == c.Field {
		picker.Options = append(picker.Options, bindingOptions(c)...)
	}
	picker.Open(beside)
}

func choices(c form.Cell, f *schema.Field) []kit.Option {
	return xslices.Map(c.Offered(f), func(o schema.Option) kit.Option {
		return kit.Option{Value: o.Value, Label: o.Label, Help: o.Help, Keywords: o.Keywords}
	})
}

// Pick offers what a choice or a reference can be, and writes nothing. onClose, which may be nil, comes before onPick.
func (in *Inspector) Pick(c form.Cell, beside fyne.CanvasObject, onPick func(value string), onClose func()) {
	picker := kit.Picker{Current: c.Text(), Grid: isSprite(c.Field), Options: choices(c, c.Field), OnPick: onPick}
	picker.OnClose = func() {
		if c.Field.Ref == schema.RefSound {
			in.listen("") // or a tune would play on
		}
		if onClose != nil {
			onClose()
		}
	}
	if c.Field.Ref != "" {
		for _, name := range c.Candidates() {
			picker.Options = append(picker.Options, in.refOption(c, name))
		}
	}
	if c.Field.Defines {
		picker.New = func(search string) kit.Option {
			if search == "" {
				return kit.Option{Label: "None", Help: "Or type a new name."}
			}
			return kit.Option{Value: search, Label: "New: “" + search + "”"}
		}
	}
	if picker.Grid {
		in.doc.Thumbs.LayOutSheets(&picker)
	}
	picker.Open(beside)
}

func (in *Inspector) recordOption(r *content.Record, value string) kit.Option {
	option := in.doc.Thumbs.Option(r)
	option.Value = value
	if r.Trait() {
		option.Help = "Trait. " + r.Value().Get("notes").Text()
	}
	return option
}

func (in *Inspector) spritePicture(name string) func(int) *image.RGBA {
	return func(pixels int) *image.RGBA { return in.doc.Thumbs.Choice(name, pixels) }
}

func isSprite(f *schema.Field) bool {
	return f.Ref == schema.RefSprite || f.Ref == schema.RefIcon || f.Ref == schema.RefImage
}

// refOption presents one thing that a cell can refer to.
func (in *Inspector) refOption(c form.Cell, name string) kit.Option {
	option := kit.Option{Value: name, Label: c.NameOf(name)}
	switch target := c.Target(name); {
	case formula.Is(name):
	case c.Field.Ref == schema.RefSound:
		option.Listen = func() { in.listen(name) }
	case isSprite(c.Field):
		option.Picture = in.spritePicture(name)
	case target != nil:
		return in.recordOption(target, name)
	case c.Builtin(name) != nil:
		return in.recordOption(c.Builtin(name), name)
	case c.Field.Ref == schema.RefNumber:
		if number, ok := c.Project.Schemas().Number(name); ok {
			option.Help, option.Picture = number.Field.Help, in.spritePicture(number.Component.Icon)
		}
	}
	return option
}

func (in *Inspector) listen(name string) { sound.Speakers.Play(in.root.Project, name) }

// A writer puts a name that has been picked into a record.
type writer func(e *edit.Edit, file, name string) error

// pickRef offers what a cell can refer to, but for the names that it has
// already, and to make a new one. It writes the pick, and then calls then, if any.
func (in *Inspector) pickRef(c form.Cell, beside fyne.CanvasObject, taken []string, write writer, then func(name string)) {
	to := c.Field.Ref
	pick := func(name, made string) {
		in.change(c, "Change "+c.Title, "", making(c, to, made, func(e *edit.Edit, file string) error { return write(e, file, name) }))
		if then != nil {
			then(name)
		}
	}
	picker := kit.Picker{Current: c.Text(), Grid: isSprite(c.Field), Brief: to == schema.RefNumber, OnPick: func(name string) { pick(name, "") }}
	if to == schema.RefSound {
		picker.OnClose = func() { in.listen("") } // or a tune would play on
	}
	picker.Options = slices.DeleteFunc(bindingOptions(c), func(o kit.Option) bool { return slices.Contains(taken, o.Value) })
	others := ""
	if len(picker.Options) > 0 {
		others = "The same for every entity"
	}
	offer := func(group string, names []string) {
		for _, name := range names {
			if option := in.refOption(c, name); !slices.Contains(taken, name) {
				option.Group = group
				picker.Options = append(picker.Options, option)
			}
		}
	}
	if to == schema.RefNumber {
		likely, rest := c.Numbers()
		offer("Likely here", likely)
		offer("Other numbers", rest)
	} else {
		offer(others, c.Candidates())
	}
	if c.Field.Formula {
		picker.Options = slices.Insert(picker.Options, 0, in.formulaOption(c))
	}
	if noun := edit.Makes(c.Record, to); noun != "" {
		create := func(made string) { pick(edit.NameFor(c, to, made), made) }
		picker.New = func(search string) kit.Option {
			if search == "" {
				return kit.Option{Label: "New " + noun + "…", Do: func() { in.askToMake(to, "", create) }}
			}
			return kit.Option{Label: "New " + noun + " “" + search + "”", Do: func() { create(search) }}
		}
	}
	if picker.Grid {
		in.doc.Thumbs.LayOutSheets(&picker)
	}
	picker.Open(beside)
}

// pickRefOf offers what a reference can be, and writes the pick.
func (in *Inspector) pickRefOf(c form.Cell, beside fyne.CanvasObject) {
	in.pickRef(c, beside, nil, func(e *edit.Edit, file, name string) error {
		if c.Field.Ref == schema.RefSprite {
			return e.SetSprite(file, c.Pointer, name)
		}
		return e.Set(file, c.Pointer, jsondoc.Quote(name))
	}, nil)
}

// making returns an edit that first makes what another refers to, if that has a name.
func making(c form.Cell, to schema.Ref, name string, do fileEdit) fileEdit {
	if name == "" {
		return do
	}
	return func(e *edit.Edit, file string) error {
		if err := e.Make(file, c.Pointer, to, name); err != nil {
			return err
		}
		return do(e, file)
	}
}

// askToMake asks what to call something new that a field will refer to.
func (in *Inspector) askToMake(to schema.Ref, why string, create func(name string), others ...kit.Answer) {
	noun := edit.Makes(in.root.Record, to)
	suggestion := noun
	if !to.IsWord() {
		suggestion, why = "New "+noun, why+"It goes into the library. Open it there to say what it does."
	}
	note := kit.NewNote(why, 3)
	kit.SetShown(note, why != "")
	kit.AskName(in.doc.Canvas(), "New "+noun, suggestion, "Create", note, create, others...)
}

// changeToKind runs an edit that makes a cell one of some kinds, and reveals it. A new one takes the keyboard. If that
// kind must name something and the project has none, it first offers to make one.
func (in *Inspector) changeToKind(c form.Cell, kinds *schema.Field, kind, label string, do fileEdit) {
	to := in.starter().Lacks(kinds, kind)
	finish := func(made string) {
		in.change(c, label, "", making(c, to, made, do))
		in.Reveal(c.Pointer, false)
		if !c.Entry || c.Value.Exists() {
			return
		}
		if entry := firstFilledEntry(locate(in.top, c.Pointer)); entry != nil {
			in.doc.Canvas().Focus(entry)
		}
	}
	switch noun, needer := edit.Makes(c.Record, to), "“"+kinds.Option(kind).Label+"”"; {
	case to == "":
		finish("")
	case noun == "":
		kit.Tell(in.doc.Canvas(), "There is nothing to pick yet", needer+" needs something that this project doesn't have. "+kinds.Option(kind).Help)
	case to == schema.RefCounter && len(c.Project.Candidates(c.Record, to)) > 0:
		theirs := kit.Answer{Label: "Use another's", Do: kit.Then(func() {
			own := do
			do = func(e *edit.Edit, file string) error {
				e.Prefer(c.Project.Candidates(c.Record, to)[0])
				return own(e, file)
			}
			finish("")
		})}
		in.askToMake(to, c.Record.Name()+" has no counter of its own yet for "+needer+" to use, so this makes one.", finish, theirs)
	default:
		in.askToMake(to, "There is no "+noun+" yet for "+needer+" to use, so this makes one. ", finish)
	}
}

// newRefControl makes one that picks a record, a sprite, a sound or a word. A button beside it
// plays the sound, or opens the record.
func newRefControl(in *Inspector, f *schema.Field) control {
	s := newFieldSelect(in, in.pickRefOf)
	follow := kit.NewTool(theme.NavigateNextIcon(), "Open it", func() { in.doc.Select(s.cell.Target(s.cell.Text()).File()) })
	if f.Ref == schema.RefSound {
		follow = kit.NewListen("Listen", func() { in.listen(s.cell.Text()) })
	}
	line := kit.Row(0, 0, s.Button, follow)
	result := control{object: line, input: s.Button}
	var box *formulaBox
	if f.Formula {
		box = newRefFormulaBox(in)
		result.below, result.spelt = box.column, box.entry
	}
	result.show = func(c form.Cell) {
		option := in.refOption(c, c.Text())
		if box != nil {
			// The picker says all of a plain "=this.status", unless the designer is on the way to more.
			spelt := c.IsFormula() && (c.Binding(c.Text()) == "" || box.entry.Focused() || in.spelt == placeOf(c))
			box.show(c, spelt)
			if spelt {
				option.Label = "A formula"
			}
		}
		s.put(c, option.Thumbnail(40), option.Label)
		follow.ID = follow.Tip + " " + c.Pointer.String()
		kit.SetShown(follow, c.Text() != "" && (option.Listen != nil || !isSprite(c.Field) && c.Target(c.Text()) != nil))
		kit.Relayout(line)
	}
	return result
}
