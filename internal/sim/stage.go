package sim

import (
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
	Ground
	Decor
}

// Placed is an entity that is there from the start.
type Placed struct {
	Type TypeID
	At   Vec
}

// A Wave is groups of enemies that come side by side.
type Wave struct {
	// At is +Inf for a wave that begins Wait seconds after those before it.
	Wait, At float64
	// Strength multiplies the max health of its enemies.
	Strength float64
	Groups   []Group
}

// A Group is enemies of one type, sent one after another.
type Group struct {
	Type            TypeID
	Path            int32
	Count           int64
	Interval, Delay float64
}

func (c compiler) readStage(r *content.Record) {
	f, s := c.fieldsOf(r), &c.Stage
	s.Size, s.Lives, s.Gold = f.get("size").point(), int64(f.get("lives").held()), int64(f.get("gold").held())
	f.get("paths").each(func(name string, path fields) {
		road := NewPath(name, readPoints(path.get("points")))
		road.Road = path.get("road").flag()
		s.Paths = append(s.Paths, road)
	})
	s.Ground, s.Decor = readGround(f, s.Size), readDecor(f)
	if spots := f.get("buildSpots"); spots.present() {
		s.BuildSpots = readPoints(spots)
	}
	for i, placed := range f.get("placed").items() {
		s.Placed = append(s.Placed, Placed{c.placedType(r, i, placed.get("entity").text()), placed.get("at").point()})
	}
	for _, wave := range f.get("waves").items() {
		s.Waves = append(s.Waves, c.readWave(wave))
	}
	f.get("cards").each(func(id string, copies fields) {
		record := c.Project.Lookup(content.Cards, id)
		if !c.usable(record) {
			return
		}
		card := c.fieldsOf(record)
		c.Cards = append(c.Cards, Card{captionOf(record), sides[card.get("affects").text()], readModifiers(card.get("modifiers")), int(copies.held())})
	})
}

func readPoints(f fields) []Vec {
	points := []Vec{}
	for _, point := range f.items() {
		points = append(points, point.point())
	}
	return points
}

func (c compiler) readWave(f fields) Wave {
	wave := Wave{Wait: f.get("wait").held(), At: f.get("at").number(), Strength: f.get("strength").held()}
	for _, group := range f.get("groups").items() {
		name := "main"
		if path := group.get("path"); path.present() {
			name = path.text()
		}
		// Without a path called "main", validation has made sure that there is only one.
		path := max(slices.IndexFunc(c.Stage.Paths, func(p Path) bool { return p.Name == name }), 0)
		wave.Groups = append(wave.Groups, Group{
			Type: c.typeOf(group.get("enemy").text()), Path: int32(path), Count: int64(group.get("count").held()),
			Interval: group.get("interval").held(), Delay: group.get("delay").held(),
		})
	}
	return wave
}
