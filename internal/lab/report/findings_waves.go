package report

import (
	"fmt"
	"strconv"

	"github.com/towersmith/towersmith/internal/lab/sweep"
)

// fewestBlows is how many games a wave must have hurt in, or ended.
const fewestBlows = FewestGames / 2

func (s *study) waves() {
	// One wave of two has half of everything as a matter of course.
	count := max(len(s.program.Stage.Waves), len(s.Summary.Waves))
	if count < 3 {
		return
	}
	var lives int64
	for _, wave := range s.Summary.Waves {
		lives += wave.LivesLost
	}
	standsOut := max(0.4, 2/float64(count))
	for i, wave := range s.Summary.Waves {
		taken, ended := float64(wave.LivesLost)/float64(max(lives, 1)), float64(wave.Ended)/float64(max(s.Summary.Lost, 1))
		takes, ends := fmt.Sprintf("Wave %d takes %s of all lives lost", i+1, sweep.Percent(taken)), fmt.Sprintf("%d of the %d lost games end during", wave.Ended, s.Summary.Lost)
		switch deadly, last := taken >= standsOut && s.gamesHurtBy(i) >= fewestBlows, ended >= max(standsOut, 0.5) && wave.Ended >= fewestBlows; {
		case deadly && last:
			s.addWave(i, takes+", and "+ends+" it.")
		case deadly:
			s.addWave(i, takes+".")
		case last: // the enemies that end them may be an earlier wave's
			s.addWave(i, fmt.Sprintf("%s wave %d.", ends, i+1))
		}
	}
}

func (s *study) gamesHurtBy(wave int) (games int) {
	for _, run := range s.Runs {
		if wave < len(run.Waves) && run.Waves[wave].LivesLost > 0 {
			games++
		}
	}
	return games
}

func (s *study) addWave(index int, text string) {
	f := Finding{Topic: Waves, Text: text, Record: s.stage()}
	if index < len(s.program.Stage.Waves) { // later ones are repeats
		f.Pointer = "/waves/" + strconv.Itoa(index)
	}
	s.found = append(s.found, f)
}
