package job

import (
	"context"
	"testing"

	"fyne.io/fyne/v2"
)

func TestOnlyTheLatestWorkFinishes(t *testing.T) {
	posts := make(chan func(), 2)
	Post = func(do func()) { posts <- do }
	defer func() { Post = fyne.Do }()
	var latest Latest
	finished := ""
	start := func(name string) {
		latest.Start(0, func(context.Context) func() { return func() { finished += name } })
	}
	start("first")
	outdated := <-posts // it is done, but the window hasn't heard yet
	start("second")
	outdated()
	if finished != "" || !latest.Busy() {
		t.Errorf("%q has finished; busy: %v", finished, latest.Busy())
	}
	(<-posts)()
	if finished != "second" || latest.Busy() {
		t.Errorf("%q has finished; busy: %v", finished, latest.Busy())
	}
}

func TestSlowWorkSaysSoBeforeItFinishes(t *testing.T) {
	posts := make(chan func(), 2)
	Post = func(do func()) { posts <- do }
	defer func() { Post = fyne.Do }()

	var latest Latest
	told, noticed := "", make(chan struct{})
	latest.Start(0, func(ctx context.Context) func() {
		defer ReportIfSlow(ctx, func() {
			told += "slow, "
			close(noticed)
		})()
		<-noticed
		return func() { told += "done" }
	})
	for latest.Busy() {
		(<-posts)()
	}
	if told != "slow, done" {
		t.Errorf("it told %q", told)
	}
}
