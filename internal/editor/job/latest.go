package job

import (
	"context"

	"fyne.io/fyne/v2"

	"github.com/towersmith/towersmith/internal/editor/job/latest"
)

// A Latest runs work of which only the newest counts: each start cancels the one before.
type Latest = latest.Job

// Post runs a function on the window's thread, for both kinds of work. Only tests change it.
var Post = fyne.Do

func init() { latest.Post = func(do func()) { Post(do) } }

// Report lets work show its progress: it runs do on the window's thread, unless the work has been cancelled by then.
func Report(ctx context.Context, do func()) { latest.Report(ctx, do) }
