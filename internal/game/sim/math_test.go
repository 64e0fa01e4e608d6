package sim

import (
	"testing"

	"github.com/towersmith/towersmith/internal/testkit/fixture"
)

func TestTheGameHasNoFusedArithmetic(t *testing.T) { fixture.CheckNoFusedArithmetic(t) }
