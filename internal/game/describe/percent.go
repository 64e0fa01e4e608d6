package describe

import (
	"strings"

	"github.com/towersmith/towersmith/content"
	"github.com/towersmith/towersmith/schema"
)

// AsPercent reports whether an object's template tells one of its numbers as a percentage.
// That may depend on its other fields: an amount is one only beside a share of health, say.
func AsPercent(p *content.Project, r *content.Record, field *schema.Field, object content.Value, key string) bool {
	const mark = "\x00"
	d, _ := newDescriber(p, r)
	n, says := &node{value: object, field: field}, field.Says
	if field.Tag != "" {
		says += field.Child(field.Tag, "").Option(n.tag()).Says
	}
	return strings.Contains(d.render(strings.ReplaceAll(says, "{"+key+":%}", mark), n), mark)
}
