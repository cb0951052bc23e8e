package lms

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// months has each month's names in English, Russian, Ukrainian, German, French, Spanish, Italian and Portuguese.
var months = [12]string{
	"january января январь січня januar jänner janvier enero gennaio janeiro",
	"february февраля февраль лютого februar février febrero febbraio fevereiro",
	"march марта март березня märz mars marzo março",
	"april апреля апрель квітня avril abril aprile",
	"may мая май травня mai mayo maggio maio",
	"june июня июнь червня juni juin junio giugno junho",
	"july июля июль липня juli juillet julio luglio julho",
	"august августа август серпня août agosto",
	"september сентября сентябрь вересня septembre septiembre settembre setembro",
	"october октября октябрь жовтня oktober octobre octubre ottobre outubro",
	"november ноября ноябрь листопада novembre noviembre novembro",
	"december декабря декабрь грудня dezember décembre diciembre dicembre dezembro",
}

var (
	dayFirst   = regexp.MustCompile(`(\d\d?)\.? (?:de )?(\pL+) (?:de )?(\d{4})\D{1,8}(\d\d?):(\d\d)(?:\PL*([ap])m)?$`)
	monthFirst = regexp.MustCompile(`(\pL+) (\d\d?),? (\d{4})`)
	isoMoment  = regexp.MustCompile(`^\d{4}-\d\d-\d\d \d\d:\d\d$`)
)

// forPHP respells a moment such as "понедельник, 3 марта 2031, 09:15" so that PHP's strtotime reads it.
func forPHP(moment string) (iso string, ok bool) {
	m := dayFirst.FindStringSubmatch(monthFirst.ReplaceAllString(strings.ToLower(moment), "$2 $1 $3"))
	if m == nil {
		return moment, isoMoment.MatchString(moment)
	}
	month := slices.IndexFunc(months[:], func(names string) bool {
		return slices.Contains(strings.Fields(names), m[2])
	})
	if month < 0 {
		return moment, false
	}
	hour, _ := strconv.Atoi(m[4])
	if m[6] != "" {
		hour = hour%12 + map[string]int{"p": 12}[m[6]]
	}
	return fmt.Sprintf("%s-%02d-%02s %02d:%s", m[3], month+1, m[1], hour, m[5]), true
}
