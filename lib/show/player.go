package show

import (
	_ "embed" // for the script
	"strings"
)

// playerScript starts games and moving pictures. It is built from web/players.
//
//go:embed play.js
var playerScript string

// playerHTML returns the output of a "game", of "frames" or of "values". The images are what is seen until a
// script puts a player in their place, and for good where no script may run.
func playerHTML(kind, caption, data, images string) string {
	return `<div class="lectern-` + kind + `" data-caption="` + escape(caption) + `" data-` + kind + `='` + inSingleQuotes.Replace(data) + "'>" +
		images + "</div>"
}

func scriptHTML(script string) string { return "\n<script>" + strings.TrimSpace(script) + "</script>" }

var inSingleQuotes = strings.NewReplacer("&", "&amp;", "'", "&#39;", "<", "&lt;", ">", "&gt;")
