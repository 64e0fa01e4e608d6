//go:build !windows && !(darwin && cgo)

package filedialog

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
	"unicode"

	"github.com/godbus/dbus/v5"
)

const desktop = "org.freedesktop.portal.Desktop"

// A filter is the portal's: a name, and patterns of kind 0, which is a glob.
type filter struct {
	Name     string
	Patterns []pattern
}

type pattern struct {
	Kind uint32
	Glob string
}

// anyCase returns the glob for an extension. The portal's tell capitals from small letters.
func anyCase(extension string) pattern {
	var glob strings.Builder
	for _, r := range extension {
		fmt.Fprintf(&glob, "[%c%c]", unicode.ToLower(r), unicode.ToUpper(r))
	}
	return pattern{Glob: "*" + glob.String()}
}

func options(r Request) map[string]dbus.Variant {
	all := map[string]dbus.Variant{"current_folder": dbus.MakeVariant([]byte(r.Folder + "\x00"))}
	if r.Mode == Save {
		all["current_name"] = dbus.MakeVariant(r.Name)
	} else {
		all["directory"] = dbus.MakeVariant(r.Mode == Folder)
	}
	if len(r.Extensions) > 0 {
		f := filter{Name: strings.Join(r.Extensions, " ")}
		for _, extension := range r.Extensions {
			f.Patterns = append(f.Patterns, anyCase(extension))
		}
		all["filters"] = dbus.MakeVariant([]filter{f})
	}
	return all
}

// show asks the desktop's portal. It doesn't use rymdport/portal, which reads a plus sign in a path as a space.
func show(r Request) (string, error) {
	bus, err := dbus.SessionBusPrivateNoAutoStartup()
	if err != nil {
		return "", err
	}
	defer bus.Close()
	signals := make(chan *dbus.Signal, 8)
	bus.Signal(signals)
	method, parent := "OpenFile", ""
	if r.Mode == Save {
		method = "SaveFile"
	}
	if r.Parent != 0 {
		parent = fmt.Sprintf("x11:%x", r.Parent)
	}
	if err := bus.Auth(nil); err != nil {
		return "", err
	}
	var request dbus.ObjectPath
	if err := errors.Join(bus.Hello(), bus.AddMatchSignal(dbus.WithMatchInterface("org.freedesktop.portal.Request")),
		bus.Object(desktop, "/org/freedesktop/portal/desktop").Call("org.freedesktop.portal.FileChooser."+method, 0, parent, r.Title, options(r)).Store(&request)); err != nil {
		return "", err
	}
	for signal := range signals {
		if signal.Path == request {
			return chosen(signal.Body)
		}
	}
	return "", errors.New("the desktop has gone away")
}

// chosen reads the portal's response.
func chosen(body []any) (string, error) {
	var status uint32
	var results map[string]dbus.Variant
	if err := dbus.Store(body, &status, &results); err != nil {
		return "", err
	}
	uris, _ := results["uris"].Value().([]string)
	if status != 0 || len(uris) == 0 {
		return "", nil
	}
	uri, err := url.Parse(uris[0])
	if err != nil {
		return "", err
	}
	return uri.Path, nil
}
