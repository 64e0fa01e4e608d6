package nearest

import "testing"

func TestHint(t *testing.T) {
	known := []string{"speed", "max", "гоблин"}
	for word, want := range map[string]string{
		"sped":      ` Did you mean "speed"?`,
		"SPEED":     ` Did you mean "speed"?`,
		"maxHealth": ` Did you mean "max"?`,
		"Гоблен":    ` Did you mean "гоблин"?`,
		"colour":    ` There are "speed", "max" and "гоблин".`,
	} {
		if got := Hint(word, known); got != want {
			t.Errorf("Hint(%q) = %q, want %q", word, got, want)
		}
	}
	if got := Hint("a", nil); got != "" {
		t.Errorf("with nothing known: %q", got)
	}
}
