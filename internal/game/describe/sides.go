package describe

import (
	"cmp"
	"slices"

	"github.com/towersmith/towersmith/content"
)

// A side is whom a description speaks for.
type side uint8

const (
	players side = 1 + iota
	enemies
	either
)

// speakFor takes the side that a patch lands on, given what holds the patch.
func (d *describer) speakFor(holder *node) {
	delete(d.words, "game")
	if d.record.Kind().IsEntity() {
		d.words["gained"] = "at once"
	} else if d.record.Kind() == content.Statuses {
		d.words["gained"] = "at the start"
	}
	if side, known := map[string]side{"towers": players, "enemies": enemies}[holder.child("affects").text()]; known {
		d.side = side
	}
}

func (d *describer) speaker() side {
	if d.side == 0 {
		d.side = sideOf(d.project, d.record)
	}
	return d.side
}

// sideOf gives an object the side of what brings it into the game.
func sideOf(p *content.Project, r *content.Record) side {
	if r.Kind() == content.Statuses || r.Kind() == content.Components {
		return either
	}
	var found side
	seen := map[*content.Record]bool{r: true}
	for queue := []*content.Record{r}; len(queue) > 0; queue = queue[1:] {
		switch next := queue[0]; {
		case next.Kind() == content.Enemies:
			found |= enemies
		case !slices.Contains([]content.Kind{content.Objects, content.Statuses, content.Components}, next.Kind()), p.HasComponent(next, "buildable"):
			return players
		default:
			for _, user := range p.UsedBy(next) {
				if !seen[user] {
					queue, seen[user] = append(queue, user), true
				}
			}
		}
	}
	return cmp.Or(found, players)
}

// noun is the word for one of a group, which is named as the schemas' choices name it.
func (d *describer) noun(group string) string {
	switch group {
	case "towers":
		return defender(d.project, false, "ally")
	case "enemies":
		return "enemy"
	case "allies", "team":
		if d.speaker() == players && d.record.Kind() != content.Objects && !sellsObjects(d.project) {
			return defender(d.project, false, "ally")
		}
		if d.speaker() == enemies && !d.record.Kind().IsEntity() {
			return "enemy"
		}
		return "ally"
	case "foes", "victims":
		switch d.speaker() {
		case players:
			return "enemy"
		case enemies:
			if group == "foes" && sellsObjects(d.project) {
				return "defender"
			}
			return defender(d.project, group == "victims", "foe")
		default:
			return "foe"
		}
	case "owned":
		return "minion"
	}
	return "unit"
}

// defender is "tower" only in a game that has towers, or for a victim, towers that can be hurt.
func defender(p *content.Project, hurt bool, otherwise string) string {
	if slices.ContainsFunc(p.Records(content.Towers), func(r *content.Record) bool {
		return !hurt || p.HasComponent(r, "health")
	}) {
		return "tower"
	}
	return otherwise
}

// sellsObjects reports whether a search of the player's side may well find a trap, and not only towers.
func sellsObjects(p *content.Project) bool {
	return slices.ContainsFunc(p.Records(content.Objects), func(r *content.Record) bool { return p.HasComponent(r, "buildable") })
}

// towersHave reports whether any tower has one of some tags, which may instead be those of objects on its side.
func towersHave(p *content.Project, tags []string) bool {
	return slices.ContainsFunc(p.Records(content.Towers), func(r *content.Record) bool {
		return slices.ContainsFunc(tags, func(tag string) bool { return p.ComponentsOf(r).Get("tags", tag).Bool() })
	})
}
