package configs

import (
	"encoding/binary"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
)

const cleanWeapons = "name,brawn,free_parries\nlight,0.5,2\nlong sword,,1\n"

var typedWeapons = []string{
	cleanWeapons,
	wide("\ufeffname\tbrawn\tfree_parries\r\nlight\t0,5\t2\r\nlong sword\t\t1\r\n", binary.LittleEndian),
	"\ufeffsep=;\nName;Brawn;Free Parries\nlight;0,5;2\nlong sword;;1",
	"My weapons, second draft\nVersion:,3\n,,,,\n,NAME , Brawn,,\"Free\nParries\"\n\n,light, \"0,5\" ,,2\n,long\u00a0sword,,,1\n,,,,\n",
	"Name\nbrawn;name;free-parries;;\n0,5;light;2;;;;\n# old, \"unused\nbrawn;name;free-parries;;\n;“long sword”;1\n",
	"name,brawn,free_parries\nlight,0.5,2,\nlong sword,,1,\n",
	"```csv\n" + cleanWeapons + "```\n",
}

func parseWeapons(data []byte) (*Table, error) {
	t, _, err := weaponKind.parse("w.csv", "", data)
	return t, err
}

func TestWeaponsAsSaved(t *testing.T) {
	const want = "light [brawn=0.5 free_parries=2] long sword [free_parries=1] "
	for _, in := range typedWeapons {
		file, err := parseWeapons([]byte(in))
		if err != nil {
			t.Errorf("%q: %v", in, err)
			continue
		}
		got := ""
		for _, r := range file.Rows {
			got += fmt.Sprintf("%s %v ", r.Name, r.Fields)
		}
		if strings.ReplaceAll(got, "0,5", "0.5") != want || len(file.Columns) != 2 {
			t.Errorf("%q = %s, with columns %v", in, got, file.Columns)
		}
	}
}

func TestWeaponPlaces(t *testing.T) {
	path := writeFile(t, "w.csv", "sep=;\nName;Cap\n18\" e\u0301pée;8\n")
	want := &Table{Path: path, Separator: ';', Columns: []Word{{"cap", Place{path, 2, 6}}},
		Rows: []WeaponRow{{`18" épée`, Place{path, 3, 1}, []Setting{{"cap", "8", Place{path, 3, 11}}}, nil}}}
	if got, err := (TableFiles{Weapons: path}).Load(); err != nil || !reflect.DeepEqual(got.Weapons, want) {
		t.Errorf("got %+v, %v, want %v", got, err, want)
	}
}

func TestWeaponErrors(t *testing.T) {
	for in, want := range map[string][]string{
		"":                                 {"empty"},
		"Waffe,cap\nlight,8":               {"w.csv:1:", `"name"`},
		"name,cap;brawn\n":                 {"w.csv:1:6:", "separator"},
		"name,cap\n\"light,8\nheavy,9":     {"w.csv:2:1:", "never closed"},
		"name,cap\n\"light,8\n\"heavy\",9": {"w.csv:2:1:", "not closed"},
		"name,cap\n,1\n,2":                 {"w.csv:2:1:", "no row can be used"},
		"name,cap\n" + strings.Repeat("\"a,\"b,1\n", 150): {"and 50 more errors"},
	} {
		_, err := parseWeapons([]byte(in))
		wantError(t, in, err, want...)
	}
}

// Each file has one row that is amiss, and a sound one for an axe.
func TestFaultyRowsDoNotStopAFile(t *testing.T) {
	for in, want := range map[string][]string{
		"name,brawn,cap\nlight,0,5,8":                        {"w.csv:2:11:", "4 cells", "decimal comma"},
		"name,brawn,cap\nlight,0,5,":                         {"w.csv:2:11:", "4 cells"},
		"name,brawn,\nlight,0,5":                             {"w.csv:2:9:", "no heading", "decimal comma"},
		"name,cap\nlight;8":                                  {"w.csv:2:1:", "one cell"},
		"light,8\nname,cap\nspear,9":                         {"w.csv:1:1:", "above the headings"},
		"name,cap\nlight,8\n\nname,brawn\nspear,1\nname,cap": {"w.csv:4:1:", "one table"},
		"name,cap\nlight,8\nTotal,8":                         {"w.csv:3:1:", "summary"},
	} {
		file, err := parseWeapons([]byte(in + "\naxe,1"))
		if err != nil {
			t.Fatalf("%q: %v", in, err)
		}
		faulty := slices.DeleteFunc(file.Rows, func(r WeaponRow) bool { return r.Fault == nil })
		if len(faulty) != 1 || !slices.Contains([]string{"light", "spear", "Total"}, faulty[0].Name) {
			t.Fatalf("%q: the faulty rows are %v", in, faulty)
		}
		wantError(t, in, faulty[0].Fault, want...)
	}
}

func FuzzWeapons(f *testing.F) {
	for _, seed := range typedWeapons {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := parseWeapons(data)
		if err != nil {
			wantError(t, string(data), err, "w.csv")
			return
		}
		for _, r := range file.Rows {
			if r.Name == "" || r.At.Line < 1 || len(r.Fields) > len(file.Columns) {
				t.Errorf("row %v under %v", r, file.Columns)
			}
		}
	})
}
