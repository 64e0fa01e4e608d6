package sim

import (
	"cmp"
	"slices"

	"github.com/towersmith/towersmith/content"
)

// A Stage is what a game is set up from.
type Stage struct {
	Size        Vec
	Lives, Gold int64
	Paths       []Path
	Placed      []Placed
	// BuildSpots is nil if towers may stand anywhere off the paths.
	BuildSpots []Vec
	Waves      []Wave
	// RepeatFrom is the index of the wave that follows the last, or -1.
	RepeatFrom int
	// Growth is the share by which health grows with each wave.
	Growth    float64
	CallWaves bool
	// Seconds is how long to Survive.
	Goal    Goal
	Seconds float64
	// Protect is the entity that must be kept alive, or 0.
	Protect Name
	Ground
	Decor
}

// A Goal is how a stage is won.
type Goal uint8

// The goals.
const (
	Clear Goal = iota
	Survive
	NoGoal
)

var goals = declareWords(map[string]Goal{"clear": Clear, "survive": Survive, "none": NoGoal}, "goal.type")

func goalMet(w *World) bool {
	stage := &w.Program.Stage
	return stage.Goal == Survive && w.Tick+1 >= TickAt(stage.Seconds) || stage.Goal == Clear && allCleared(w)
}

// Placed is an entity that is there from the start.
type Placed struct {
	Type TypeID
	At   Vec
	// Level is the last that it starts with, or 0.
	Level Name
}

// Protects reports whether the stage is lost with a placed entity.
func (p *Program) Protects(placed Placed) bool { return p.protects(p.Types[placed.Type]) }

func (p *Program) protects(t *Type) bool { return !t.Unseen && t.ancestry[0] == p.Stage.Protect }

// A Wave is groups of enemies that come side by side.
type Wave struct {
	// At is +Inf for a wave that begins Wait seconds after those before it.
	Wait, At float64
	// Strength multiplies the max health of its enemies.
	Strength float64
	Groups   []Group
}

// Count returns how many enemies it sends.
func (w *Wave) Count() (count int64) {
	for _, group := range w.Groups {
		count += group.Count
	}
	return count
}

// Sending returns the seconds from its start to its last enemy's.
func (w *Wave) Sending() (seconds float64) {
	for _, group := range w.Groups {
		if group.Count > 0 {
			seconds = max(seconds, group.Last())
		}
	}
	return seconds
}

// A Group is enemies of one type, sent one after another.
type Group struct {
	Type TypeID
	// Path is -1 for a group that comes from the stage's edges.
	Path            int32
	Count           int64
	Interval, Delay float64
}

// Last returns the seconds from its wave's start to its last enemy's.
func (g Group) Last() float64 { return g.Delay + float64(float64(g.Count-1)*g.Interval) }

func (c *compiler) readStage(r *content.Record) {
	f, s := c.fieldsOf(r), &c.Stage
	c.Caption = captionOf(r)
	s.Size, s.Lives, s.Gold = f.get("size").point(), int64(f.get("lives").clamped()), int64(f.get("gold").clamped())
	s.Ground, s.Decor = readGround(f, s.Size), readDecor(f)
	s.Paths = readEntries(f.get("paths"), func(name string, path fields) Path { return c.readPath(r, name, path) })
	s.pave()
	if spots := f.get("buildSpots"); spots.present() {
		s.BuildSpots = readPoints(spots)
	}
	for i, placed := range f.get("placed").items() {
		s.Placed = append(s.Placed, Placed{c.placedType(r, i, placed.get("entity").text()), placed.get("at").point(), placed.get("level").name()})
	}
	s.Waves = readItems(f.get("waves"), c.readWave)
	s.readGoal(f)
	s.Protect = nameOf(c.entityID(f.get("protect").text()))
	c.Weather, c.Music = f.get("weather").text(), cmp.Or(f.get("music").text(), c.Project.Settings().Value().Get("music").Text())
}

func (s *Stage) readGoal(f fields) {
	goal := f.get("goal")
	s.Goal = goals[goal.get("type").text()]
	if s.Goal == Survive {
		s.Seconds = goal.get("seconds").clamped()
	}
	s.RepeatFrom, s.Growth, s.CallWaves = -1, f.get("growth").clamped(), f.get("callWaves").flag()
	if from := f.get("repeatFrom").number(); from >= 1 && from <= float64(len(s.Waves)) {
		s.RepeatFrom = int(from) - 1
	}
}

// readStageRules reads what an edit can change in place.
func (c *compiler) readStageRules(r *content.Record) {
	c.player = readPlayer(c.Program)
	if !c.usable(r) {
		return
	}
	c.director = c.ruleHostOf(r)
	c.noteNeutrals(r.Value().Get("terrains"))
	for _, terrain := range c.Stage.Terrains {
		c.link(c.Project.Lookup(content.Terrains, terrain.Record))
	}
	if f := c.fieldsOf(r); f.get("changes").present() {
		c.changes = readChanges(c.Program, r, f.get("changes"))
		c.later(r, func() {})
	}
	for i := range c.Stage.Placed {
		if r.Placed(i).Exists() { // its patch may refer to more than its entity does
			c.link(r)
		}
	}
}

// Wave returns the plan of a wave, which may be a repeat.
func (s *Stage) Wave(i int) *Wave {
	if i >= len(s.Waves) {
		i = s.RepeatFrom + (i-len(s.Waves))%(len(s.Waves)-s.RepeatFrom)
	}
	return &s.Waves[i]
}

// Strength multiplies the max health of a wave's enemies.
func (s *Stage) Strength(i int) float64 { return product(s.Wave(i).Strength, power(1+s.Growth, i)) }

// readPoints never returns nil.
func readPoints(f fields) []Vec { return append([]Vec{}, readItems(f, fields.point)...) }

var fromEdges = declareWords(map[string]bool{"path": false, "edges": true}, "groups.from")

func (c *compiler) readWave(f fields) Wave {
	wave := Wave{Wait: f.get("wait").clamped(), At: f.get("at").number(), Strength: f.get("strength").clamped()}
	for _, group := range f.get("groups").items() {
		name := "main"
		if path := group.get("path"); path.present() {
			name = path.text()
		}
		// Without a path called "main", validation has made sure that there is only one.
		path := max(slices.IndexFunc(c.Stage.Paths, func(p Path) bool { return p.Name == name }), 0)
		if fromEdges[group.get("from").text()] {
			path = -1
		}
		wave.Groups = append(wave.Groups, Group{
			Type: c.typeOf(group.get("enemy").text()), Path: int32(path), Count: int64(group.get("count").clamped()),
			Interval: group.get("interval").clamped(), Delay: group.get("delay").clamped(),
		})
	}
	return wave
}
