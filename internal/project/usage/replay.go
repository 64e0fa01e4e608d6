package usage

import (
	"math"
	"strconv"

	"github.com/towersmith/towersmith/content"
)

// upgradedTowers follows a replay's towers over their tiles, since an upgrade
// names only a tile. It returns the tower of each upgrade, by the action's index.
func upgradedTowers(project *content.Project, playtest *content.Record) map[string]*content.Record {
	tileOf := func(point content.Value) [2]float64 {
		x, _ := point.Get("0").Number()
		y, _ := point.Get("1").Number()
		return [2]float64{math.Floor(x), math.Floor(y)}
	}
	standing, upgraded := map[[2]float64]*content.Record{}, map[string]*content.Record{}
	put := func(v content.Value) {
		if at := tileOf(v.Get("at")); standing[at] == nil {
			standing[at] = project.Lookup(content.Towers, v.Get("entity").Text())
		}
	}
	if stage := project.Lookup(content.Stages, playtest.Value().Get("stage").Text()); stage != nil {
		for _, placed := range stage.Value().Get("placed").Items() {
			put(placed)
		}
	}
	for i, action := range playtest.Written().Get("replay").Items() {
		switch at, to := tileOf(action.Get("at")), tileOf(action.Get("to")); action.Get("do").Text() {
		case "build":
			put(action)
		case "sell":
			delete(standing, at)
		case "move":
			if standing[to] == nil {
				standing[at], standing[to] = nil, standing[at]
			}
		case "upgrade":
			upgraded[strconv.Itoa(i)] = standing[at]
		}
	}
	return upgraded
}
