package page

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Contents links to the headings of a long page.
type Contents []Link

// Link is a heading's text and its anchor.
type Link struct{ Text, Anchor string }

// anchored is a heading that Contents links to.
type anchored struct {
	Heading
	Anchor string
}

// leastContents is the fewest parts that are worth listing.
const leastContents = 4

// WithContents puts a list of the level 2 headings at a place among some blocks, if there are enough.
func WithContents(blocks []Block, at int) []Block {
	var contents Contents
	linked, taken := slices.Clone(blocks), map[string]bool{}
	for i, block := range blocks {
		if h, is := block.(Heading); is {
			anchor := anchorOf(h.Text)
			for n := 1; taken[anchor] || anchor == ""; n++ {
				anchor = fmt.Sprintf("%s-%d", anchorOf(h.Text), n)
			}
			if taken[anchor] = true; h.Level == 2 {
				linked[i], contents = anchored{h, anchor}, append(contents, Link{h.Text, anchor})
			}
		}
	}
	if len(contents) < leastContents {
		return blocks
	}
	return slices.Insert(linked, at, Block(contents))
}

// anchorOf names a heading as GitHub does, so that the Markdown's links work there.
func anchorOf(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' || r == '_':
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}
