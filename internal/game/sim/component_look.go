package sim

func init() {
	declareComponent("look", component{bind: bindLook})
	declareComponent("light", component{bind: func(t *Type, b binder) { t.Light = &Light{b.slot("radius"), b.get("color").text()} }})
	declareComponent("particles", component{bind: bindParticles})
	declareComponent("sounds", component{bind: bindSounds})
}

// Look is how an entity is drawn. The rules never read it, nor the other components here.
type Look struct {
	// Sprite and the tints are empty if they are not set.
	Sprite, Tint, HurtTint string
	Scale                  Slot
}

func bindLook(t *Type, b binder) {
	t.Look = &Look{b.get("sprite").text(), b.get("tint").text(), b.get("hurtTint").text(), b.slot("scale")}
}

// Light makes an entity glow.
type Light struct {
	Radius Slot
	Color  string
}

// Particles are given off by an entity.
type Particles struct {
	Style, Color string
	Rate         Slot
}

func bindParticles(t *Type, b binder) {
	t.Particles = append(t.Particles, Particles{b.get("style").text(), b.get("color").text(), b.slot("rate")})
}

// Sounds names an entity's own sounds. Each is empty for the usual one.
type Sounds struct{ Appear, Fire, Hurt, Death string }

func bindSounds(t *Type, b binder) {
	t.Sounds = Sounds{b.get("appear").text(), b.get("fire").text(), b.get("hurt").text(), b.get("death").text()}
}
