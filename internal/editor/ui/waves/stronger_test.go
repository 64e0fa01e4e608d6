package waves

import (
	"strings"
	"testing"
)

func TestThePercentageTakesADecimalCommaAndAsksAboutAnAmbiguousOne(t *testing.T) {
	if _, percent, complaint := readStronger("3", " 1,5 % "); percent != 1.5 || complaint != "" {
		t.Errorf("1,5 is %v. %s", percent, complaint)
	}
	if _, _, complaint := readStronger("3", "1,500"); !strings.Contains(complaint, "may mean 1500 or 1.5") {
		t.Errorf("1,500 gets %q", complaint)
	}
}
