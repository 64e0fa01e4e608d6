package measure

import (
	"fmt"
	"math"
	"slices"
	"weak"

	"github.com/towersmith/towersmith/internal/game/sim"
)

const (
	// finish is the length of a gauntlet's road up to where the enemies are counted. The stage goes on a little beyond it.
	finish, overrun = 9, 3
	// sendSeconds is how long enemies are sent for, and gauntletSeconds when those that are held up are counted anyway.
	sendSeconds, gauntletSeconds = 6, 26
	// lateSeconds is when a defender is placed that would be gone before the enemies come.
	lateSeconds = 4
	// toughening multiplies the enemies' health, up to mostToughened times, for defenders that leave less than leastLeft of it.
	// That is kept for when it is needed, since it hides overkill.
	toughening, mostToughened, leastLeft = 4, 3, 0.05
)

// A Gauntlet sends one type of a stage's enemies past a few defenders, under the stage's changes and cards. What is
// left of each enemy is taken off it at the road's end, with all that it leaves behind. So whatever makes that less
// counts as harm, however it is done, and every enemy pays its bounty.
type Gauntlet struct {
	program *sim.Program
	wave    sim.Wave
	key     key
}

// NewGauntlet samples a group at a strength.
func NewGauntlet(program *sim.Program, group sim.Group, strength float64) *Gauntlet {
	if group.Path < 0 { // they come from all sides, so that a tower meets few at a time
		group.Interval *= 3
	}
	group.Path, group.Delay, group.Interval = 0, 0, min(max(group.Interval*1.1, 0.25), 10)
	group.Count = min(group.Count, int64(sendSeconds/group.Interval)+1, 16)
	g := &Gauntlet{program: program.WithoutStageRules(), wave: sim.Wave{Strength: strength, Groups: []sim.Group{group}}}
	g.key = key{project: weak.Make(program.Project), fight: fmt.Sprint(program.ID, " ", g.nameOf(group.Type), " ", group.Count, group.Interval, strength)}
	return g
}

// nameOf names a type in a way that holds in every program of the project.
func (g *Gauntlet) nameOf(id sim.TypeID) string {
	t := g.program.Types[id]
	if usual, _ := g.program.TypeOf(t.ID); usual != id { // a stage has placed it with a patch
		return t.Ref() + t.Components().String()
	}
	return t.Ref()
}

// A Defence is who the enemies must pass.
type Defence struct {
	// Towers stand side by side. Only their Type and Level count.
	Towers []sim.Setting
	// Apart stands the others so far from the first, away from the road, or with 0 beside it.
	Apart float64
	Cards []string
	// Toughened is how often the enemies' health is multiplied by toughening.
	Toughened int
	// late places the one tower once the enemies are there.
	late bool
	// wounded has each enemy lose its shields and half its health at the start, and counts that as left.
	wounded bool
}

// A Passage is what came of a gauntlet.
type Passage struct {
	// Left is the health that was left to take at the end, and Seconds how long it took.
	Left, Seconds float64
	// Stake is the most lives that one of them would have cost.
	Stake float64
	// Dealt is the health and the shields that hits took, whatever was healed again.
	Dealt float64
	// Gold and Lives are what the player gained, and Outcome says whether a rule ended the game.
	Gold, Lives float64
	Outcome     sim.Outcome
	// Reach is the farthest from the first tower that an enemy was first hit or changed.
	Reach float64
	// Spent says that the first tower was used up, and Changed that an aura or a status was on the last.
	Spent, Changed bool
	// Summons says that a tower brought enemies.
	Summons bool
	// Stopped says that the game passed a limit, was too heavy to play on, or could never end.
	Stopped bool
}

// A Trial is a passage beside one with no towers.
type Trial struct {
	Passage
	// Harm is the health that the towers took. Gold and Lives are what they added.
	Harm      float64
	Toughened int
	// Fleeting says that it has to be placed among the enemies, since it doesn't last.
	Fleeting bool
}

// Toughness returns what the enemies' health was multiplied by.
func (t *Trial) Toughness() float64 { return toughness(t.Toughened) }

func toughness(toughened int) float64 {
	factor := 1.0
	for range toughened {
		factor *= toughening
	}
	return factor
}

// Unopposed returns the passage with no towers.
func (g *Gauntlet) Unopposed(d Defence) Passage {
	return g.Run(Defence{Cards: d.Cards, Toughened: d.Toughened})
}

// Count returns how many enemies it sends.
func (g *Gauntlet) Count() int64 { return g.wave.Groups[0].Count }

// Cover returns the length of the road that a defender with some reach sees.
func Cover(reach float64) float64 {
	if reach < 1.25 { // it stands on the road, or near it
		return max(1.6*reach, 0.5)
	}
	return min(2*math.Sqrt(float64(reach*reach)-1), finish)
}

// Try finds what a defence does. It toughens the enemies until enough are left to tell it from a stronger one.
func (g *Gauntlet) Try(d Defence) Trial {
	for {
		t := g.Compare(d)
		if t.Spent && t.Harm <= 0 && len(d.Towers) == 1 && !d.late {
			d.late = true
			continue
		}
		if t.Left >= leastLeft*g.Unopposed(d).Left || d.Toughened == mostToughened {
			return t
		}
		d.Toughened++
	}
}

// Compare finds what a defence does at its own toughness.
func (g *Gauntlet) Compare(d Defence) Trial {
	base, t := g.Unopposed(d), Trial{Passage: g.Run(d), Toughened: d.Toughened, Fleeting: d.late}
	if harm := base.Left - t.Left; math.Abs(harm) > base.Left/1e9 {
		t.Harm = harm
	}
	// One tower may never get ahead of an enemy that mends itself, where many together would.
	if g.Run(Defence{Cards: d.Cards, wounded: true}).Left > 1.01*g.Run(Defence{Cards: d.Cards}).Left || t.Seconds > base.Seconds+1 && t.Harm < 0 {
		t.Harm = max(t.Harm, t.Dealt-base.Dealt)
	}
	t.Gold, t.Lives = t.Gold-base.Gold, t.Lives-base.Lives
	if t.Outcome == base.Outcome {
		t.Outcome = sim.Playing
	}
	return t
}

var passages cache[Passage]

// Run plays one passage.
func (g *Gauntlet) Run(d Defence) Passage {
	words := fmt.Sprint(" ", d.Apart, d.Cards, d.Toughened, d.late, d.wounded)
	for _, s := range d.Towers {
		words += fmt.Sprint(" ", g.nameOf(s.Type), s.Level)
	}
	p, _ := passages.get(g.key.with(words), func() (Passage, error) { return g.play(d), nil })
	return p
}

func (g *Gauntlet) stage(d Defence) sim.Stage {
	s := g.program.Strip(sim.Vec{X: finish + overrun, Y: stageHeight + math.Ceil(d.Apart)}, roadY)
	s.Gold, s.Lives = startingGold, g.program.Stage.Lives
	s.Waves = []sim.Wave{g.wave}
	s.Waves[0].Strength *= toughness(d.Toughened)
	rows := sim.NewRows(g.program)
	for i, tower := range d.Towers {
		p := sim.Placed{Type: tower.Type, Level: tower.Level}
		p.At = sim.Vec{X: finish/2.0 + float64((i+1)/2*(1-i%2*2)), Y: roadY}
		if _, err := s.Site(rows.Placed(p).Type, p.At); err != nil { // it stands where a player could build it
			p.At.Y++
		}
		if i > 0 && d.Apart > 0 {
			p.At = s.Placed[0].At.Add(sim.Vec{Y: d.Apart})
		}
		s.Placed = append(s.Placed, p)
	}
	// Besiegers need something to make for.
	if i := slices.IndexFunc(g.program.Stage.Placed, g.program.Protects); i >= 0 {
		if prize := g.program.Stage.Placed[i]; !slices.ContainsFunc(d.Towers, func(s sim.Setting) bool { return s.Type == prize.Type }) {
			prize.At = sim.Vec{X: finish + overrun - 0.5, Y: roadY}
			s.Placed = append(s.Placed, prize)
		}
	}
	return s
}
