package ui

func (d *desk) importMap(string) {}
