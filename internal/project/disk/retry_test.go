package disk_test

import (
	"testing"

	"github.com/towersmith/towersmith/internal/project/disk"
)

func TestARenameThatIsRefusedForAMomentIsTriedAgain(t *testing.T) {
	_, after := bothTrees(t)
	w, tries := edited(t), 0
	disk.AsOnWindows(t, errInjected)
	failing(func(_ int, op string) bool {
		if op == "rename" {
			tries++
		}
		return op == "rename" && tries%3 != 0
	}, func() { must(t, w.Save()) })
	expectTree(t, w.Dir(), after, "after the save")
}
