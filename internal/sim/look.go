package sim

// Look is how an entity is drawn. The rules never read it.
type Look struct {
	// Sprite and Tint are empty if they are not set.
	Sprite, Tint string
	Scale        Slot
}

func bindLook(t *Type, b binder) {
	t.Look = &Look{b.get("sprite").text(), b.get("tint").text(), b.slot("scale")}
}
