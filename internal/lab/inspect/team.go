package inspect

import (
	"strconv"
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/internal/format/jsondoc"
	"github.com/towersmith/towersmith/internal/game/ecs"
	"github.com/towersmith/towersmith/internal/game/sim"
	"github.com/towersmith/towersmith/internal/project/form"
	"github.com/towersmith/towersmith/schema"
)

// mostData is the most lines that an entity's data takes.
const mostData = 100

// dataOf describes what an entity carries in a team's own components, but for the numbers that numbersOf tells.
func dataOf(w *sim.World, id ecs.ID) []Line {
	var lines []Line
	row, project := w.Row(id), w.Program.Project
	var tell func(f *schema.Field, v content.Value, titles, steps []string)
	tell = func(f *schema.Field, v content.Value, titles, steps []string) {
		if _, told := row.Number(strings.Join(steps, ".")); told || len(lines) >= mostData {
			return
		}
		line := Line{Label: strings.TrimSuffix(titles[0]+": "+strings.Join(titles[1:], ", "), ": "), Link: fieldLink(project, row.Type, steps...)}
		below := func(key string, child *schema.Field, value content.Value) {
			title := key
			if child != nil && f.Type != schema.Map {
				title = f.Title(key, child)
			}
			tell(child, value, append(titles[:len(titles):len(titles)], title), append(steps[:len(steps):len(steps)], key))
		}
		switch {
		case f != nil && f.Type == schema.Object && v.IsObject():
			tag := v.Get(f.Tag).Text()
			for _, member := range f.Members(tag) {
				if v.Get(member.Key).Exists() || member.Default != "" {
					below(member.Key, member, v.Get(member.Key))
				}
			}
			for key, member := range v.Members() {
				if f.Child(key, tag) == nil {
					below(key, nil, member)
				}
			}
			if len(steps) == 1 && len(f.Fields)+v.Len() == 0 { // it marks the entity, and holds nothing
				lines = append(lines, line)
			}
		case f != nil && f.Item != nil && v.Len() > 0:
			for key, member := range v.Members() {
				below(key, f.Item, member)
			}
			for i, item := range v.Items() {
				below(strconv.Itoa(i), f.Item, item)
			}
		case v.Exists():
			line.Text = wordsFor(project, row.Record(), f, v.String())
			lines = append(lines, line)
		default:
			line.Text, line.Tone = wordsFor(project, row.Record(), f, f.Default), Quiet
			lines = append(lines, line)
		}
	}
	all := project.Schemas().Components()
	for key, component := range row.Components().Members() {
		if f := all.Child(key, ""); f != nil && f.Team {
			tell(f, component, []string{componentTitle(w.Program.Project, key)}, []string{key})
		}
	}
	return lines
}

// wordsFor describes a value, given as JSON. f may be nil.
func wordsFor(project *content.Project, r *content.Record, f *schema.Field, text string) string {
	value, _ := jsondoc.ParseValue(text) // it has been parsed before
	switch {
	case value.Is(jsondoc.Bool):
		return map[bool]string{true: "yes", false: "no"}[value.True()]
	case text == "[]" || text == "{}":
		return "none"
	case !value.Is(jsondoc.String):
		return jsondoc.Clip(strings.NewReplacer(`"`, "", "{", "", "}", "").Replace(text))
	case f != nil && f.Option(value.Text).Label != "":
		return f.Option(value.Text).Label
	case f != nil && f.Ref != "":
		return form.Cell{Project: project, Record: r, Field: f}.NameOf(value.Text)
	}
	return jsondoc.Clip(strings.Join(strings.Fields(value.Text), " "))
}
