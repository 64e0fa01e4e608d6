package ecs

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAReusedSlotStartsClean(t *testing.T) {
	var store Store
	var health Column[int32]
	var burns Lists[int32]
	health.Join(&store)
	burns.Join(&store)
	old := store.Create()
	health.Set(old, 30)
	burns.Resize(old, 2, 9)
	store.Destroy(old)
	if store.Alive(old) || *health.Get(old) != 30 {
		t.Fatal("a destroyed entity must be dead, and readable until the sweep")
	}
	store.Sweep()

	fresh := store.Create()
	if fresh.Slot != old.Slot || store.Alive(old) || store.Alive(ID{}) || health.Has(fresh) || burns.Get(fresh) != nil {
		t.Fatalf("%v inherits from %v", fresh, old)
	}
	burns.Resize(fresh, 1, 0)
	if got := burns.Get(fresh); !slices.Equal(got, []int32{0}) || burns.Has(old) {
		t.Errorf("burns = %v", got)
	}
}

func TestMembersStayOldestFirst(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var store Store
	var column Column[int32]
	column.Join(&store)
	var living []ID // in order of birth
	model := map[ID]int32{}
	for step := range int32(5000) {
		if len(living) == 0 || random.IntN(3) == 0 {
			living = append(living, store.Create())
		}
		switch i := random.IntN(len(living)); random.IntN(4) {
		case 0:
			store.Destroy(living[i])
			store.Sweep()
			living = slices.Delete(living, i, i+1)
		case 1:
			column.Remove(living[i])
			delete(model, living[i])
		default:
			column.Set(living[i], step)
			model[living[i]] = step
		}
		want := slices.DeleteFunc(slices.Clone(living), func(id ID) bool { _, has := model[id]; return !has })
		if !slices.Equal(column.IDs(), want) || store.Len() != len(living) {
			t.Fatalf("step %d: members %v, want %v", step, column.IDs(), want)
		}
		var slots []uint32
		for _, id := range want {
			slots = append(slots, id.Slot)
		}
		slices.Sort(slots)
		if !slices.Equal(slices.Collect(column.Unordered()), slots) {
			t.Fatalf("step %d: slots %v, want %v", step, slices.Collect(column.Unordered()), slots)
		}
		for _, id := range want {
			if *column.Get(id) != model[id] {
				t.Fatalf("step %d: %v holds %d, want %d", step, id, *column.Get(id), model[id])
			}
		}
	}
}

func TestPinnedMembersStayAsTheyWere(t *testing.T) {
	var store Store
	var set Set
	set.Join(&store)
	a, b, c := store.Create(), store.Create(), store.Create()
	set.Put(b, true)
	set.Put(c, true)
	pinned := set.Pin()
	set.Put(a, true)
	set.Put(c, false)
	set.Unpin()
	if !slices.Equal(pinned, []ID{b, c}) || !slices.Equal(set.IDs(), []ID{a, b}) {
		t.Errorf("pinned %v, and now %v", pinned, set.IDs())
	}
}

func TestEncodeRefusesDataThatIsNotPlain(t *testing.T) {
	var store Store
	var names Column[string]
	names.Join(&store)
	names.Set(store.Create(), "a")
	if store.Encode(&bytes.Buffer{}) == nil {
		t.Error("a string was encoded")
	}
}
