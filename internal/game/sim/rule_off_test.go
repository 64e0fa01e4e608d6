package sim_test

func init() {
	const never = `{"check": "chance", "chance": 0, "off": true}`
	addTrials(map[string]trial{
		"a rule that is off":      {t: `"rules": {"r": {"off": true, "when": {"event": "appear"}, "do": [` + payOne + `]}}`},
		"an effect that is off":   {t: atStart(`{"effect": "wait", "seconds": 9, "off": true}`, payOne, `{"effect": "repeat", "times": 2, "off": true, "do": [`+payOne+`]}`), want: "gold 1"},
		"a condition that is off": {t: paysIf(never), want: "gold 6, t dealt 60"},
		"a group that is all off": {t: paysIf(`{"check": "all", "not": true, "of": [{"check": "any", "of": [` + never + `]}]}`), want: "gold 6, t dealt 60"},
		"a member that is off":    {t: paysIf(`{"check": "any", "of": [{"check": "chance", "chance": 1, "off": true}, "=game.wave > 5"]}`), want: "t dealt 60"},
	})
}
