package check

import "github.com/towersmith/towersmith/content"

// changedRecords returns the records that only before has, and those that only after
// has, each in order. An edited record is in both lists, and so are all that are
// based on it. The settings are left out. A record that both share costs one comparison.
func changedRecords(before, after *content.Project) (gone, come []*content.Record) {
	if before == after {
		return nil, nil
	}
	was, is := before.Records(), after.Records()
	for len(was) > 0 && len(is) > 0 {
		switch {
		case was[0] == is[0]:
			was, is = was[1:], is[1:]
		case after.Record(was[0].File()) != was[0]:
			gone, was = append(gone, was[0]), was[1:]
		default:
			come, is = append(come, is[0]), is[1:]
		}
	}
	return append(gone, was...), append(come, is...)
}
