package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const orcDuel = "duel d20-party a.team=warrior b.team=orc"

// withFighters runs a command on a fighter file: its text, or a workbook's name.
func withFighters(t *testing.T, command, table string) (status int, out, errs string) {
	t.Helper()
	path := filepath.Join("testdata", "tables", table)
	if !strings.Contains(table, ".xlsx") {
		path = filepath.Join(t.TempDir(), "f.csv")
		if err := os.WriteFile(path, []byte(table), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var stdout, stderr bytes.Buffer
	status = run(t.Context(), append(strings.Fields(command), "--fighters", path, "--duels", "500", "--csv"), &stdout, &stderr)
	return status, stdout.String(), stderr.String()
}

func TestOrdinaryTablesGiveTheNumbersOfCleanOnes(t *testing.T) {
	const (
		ogreDuel = "duel d20-party a.team=orc b.team=ogre"
		both     = "name,hp,ac,damage\norc,15,13,1d12+3\nogre,59,11,2d8+4\n"
	)
	for _, c := range []struct{ command, table, clean string }{
		{orcDuel, "Name,Hit Points,Armor Class\norc,40,15\n", "name,hp,ac\norc,40,15\n"},
		{orcDuel, "id|name|hp\n1|orc|19\n2|captain|20\n3|captain|24\n4||12\n", "name,hp\norc,19\n"},
		{orcDuel, "name,hp,ac,Damage Immunities\norc,20,13,fire\n", "name,hp,ac\norc,20,13\n"},
		{orcDuel, "# ,name,hp\n1,orc,20\n", "name,hp\norc,20\n"},
		{orcDuel, "name,hp,ac,agility\norc,2d8+11 (20 hp),\"14 (+2 Dex, +2 natural), touch 12\",(+2)\n", "name,hp,ac,agility\norc,20,14,2\n"},
		{"duel squads b.team=guards", "name,toughness,save,wounds\nguards,4,4+,2\n", "name,toughness,save,wounds\nguards,4,4,2\n"},
		{ogreDuel, "merged.xlsx", "name,hp,ac,damage\norc,15,18,1d12+3\nogre,59,18,2d8+4\n"},
		{ogreDuel, "hidden-named-sheet.xlsx", both},
		{ogreDuel, "falls-to-old-sheet.xlsx", both},
		{ogreDuel, "strict.xlsx", both},
		{ogreDuel, "format-padding.xlsx", both},
		{ogreDuel, "libreoffice-blank-date-formula.xlsx", "name,hp,ac,damage,hero\norc,15,13,1d12+3,yes\nogre,59,11,2d8+4,no\n"},
		{ogreDuel + " b.ac=11", "formula-zero.xlsx", both},
	} {
		status, got, errs := withFighters(t, c.command, c.table)
		if _, want, _ := withFighters(t, c.command, c.clean); status != 0 || got != want {
			t.Errorf("%q: status %d, %s\n%s\nwant\n%s", c.table, status, errs, got, want)
		}
	}
}

func TestTablesThatWouldGiveAWrongNumberAreRefused(t *testing.T) {
	for _, c := range []struct{ command, table, want string }{
		{orcDuel, "Name,Body,Guard\norc,400,35\n", `f.csv:1:6: no column is headed "hp", and "body" may be it`},
		{orcDuel, "Name,Body,Guard\norc,400,35\n", `To pass it over, add --columns notes=body,notes=guard`},
		{orcDuel, "name,hp,Armor\norc,9,18\n", `no column is headed "ac", and "armour" may be it`},
		{orcDuel, "name,hp,Atk Bonus\norc,9,8\n", `no column is headed "to_hit", and "atk_bonus" may be it`},
		{orcDuel, "name,hp,Avg Dmg\norc,9,8\n", `no column is headed "damage", and "avg_dmg" may be it`},
		{orcDuel, "name,Blow\norc,2d8\n", `no column is headed "damage", and "blow" may be it`},
		{orcDuel, "name,hp\norc,2 (d8)\n", `hp of orc is "2 (d8)"`},
		{orcDuel, "name;hp\ngate;400\norc;2.000\n", `"2.000" could mean two things: write 2000 or 2`},
		{orcDuel, "name,hp\norc,2 HD\n", `f.csv:2:5: hp of orc is "2 HD"`},
		{orcDuel, "name,hp,damage\norc,15,46028\nrat,3,1d4\nwolf,9,1d6\n", "f.csv:2:8: damage of orc is 46028"},
		{orcDuel, "name,hp,ac\norc,,13\nrat,3,10\nwolf,9,12\n", "f.csv:2:1: orc has no hp"},
		{"duel d20-party a.team=orc b.team=ogre", "formula-zero.xlsx", "#Fighters:3:3: ac of ogre is a formula that was never worked out"},
		{"sweep starter b.team=all", "name,hp\norc,2 HD\nimp,1 HD\n", "no row of the fighter file can be used"},
		{"rate starter --quick --against cost", "name,hp,cost\norc,9,5 gp\nimp,2,5 sp\n", `"5 sp"`},
		{"rate starter --quick --against cost", "name;hp;cost\norc;9;2.000\nimp;2;900\n", "write 2000 or 2"},
	} {
		if status, out, errs := withFighters(t, c.command, c.table); status != 2 || out != "" || !strings.Contains(errs, c.want) {
			t.Errorf("%q: status %d, %s%s\nwant %s", c.table, status, out, errs, c.want)
		}
	}
}
