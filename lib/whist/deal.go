// Package whist solves two-player whist with one suit and open hands.
//
// The cards 1 to 2n are dealt evenly. The leader plays a card and the opponent answers; the
// higher card takes the trick, and its owner leads next. Each wants as many tricks as possible.
//
// Cards are always given by number, and 2n is the highest. Lists of cards run from high to low,
// as a deal's text does, so card c is character 2n+1−c of that text, counting from 1. A method
// panics if it is given a card that the player in question does not hold.
package whist

import (
	"fmt"
	"iter"
	"math/bits"
	"strings"
)

// MaxCards is the most cards that a hand may hold.
const MaxCards = 13

// A Deal says who holds which card at the start of a trick. Deals can be compared with ==.
// The zero Deal has no cards left.
type Deal struct{ leader, opponent hand }

// Parse reads a deal: one character for each card, highest first, 1 if the leader holds it and 0
// if the opponent does. Each must hold equally many, at most [MaxCards]. The empty text is the
// deal with no cards left.
func Parse(text string) (Deal, error) {
	var d Deal
	for i, c := range []rune(text) {
		d.leader, d.opponent = d.leader<<1, d.opponent<<1
		switch c {
		case '1':
			d.leader |= 1
		case '0':
			d.opponent |= 1
		default:
			return Deal{}, fmt.Errorf("whist: character %d of the deal %q is %q; use 1 for the leader's cards and 0 for the opponent's", i+1, text, c)
		}
	}
	ones, zeros := strings.Count(text, "1"), strings.Count(text, "0")
	if ones != zeros {
		return Deal{}, fmt.Errorf("whist: the hands of the deal %q are unequal: the leader (1) holds %d and the opponent (0) holds %d", text, ones, zeros)
	}
	if ones > MaxCards {
		return Deal{}, fmt.Errorf("whist: the deal %q has %d cards in each hand, but %d is the most", text, ones, MaxCards)
	}
	return d, nil
}

// MustParse is [Parse], but panics on an error.
func MustParse(text string) Deal {
	d, err := Parse(text)
	if err != nil {
		panic(err)
	}
	return d
}

// Deals yields all C(2n, n) deals of n cards each, in the order of their texts and in O(1) time
// each: 924 for n = 6, and 10,400,600 for n = 13. It panics unless 0 ≤ n ≤ [MaxCards].
func Deals(n int) iter.Seq[Deal] {
	if n < 0 || n > MaxCards {
		panic(fmt.Sprintf("whist.Deals: n is %d, but must be from 0 to %d", n, MaxCards))
	}
	return func(yield func(Deal) bool) {
		all := hand(1)<<(2*n) - 1
		for h := hand(1)<<n - 1; h <= all && yield(Deal{h, all &^ h}) && n > 0; {
			// The next number with as many ones: carry the lowest run, and refill from the bottom.
			carried := h + h&-h
			h = carried | (h^carried)>>(2+bits.TrailingZeros32(uint32(h)))
		}
	}
}

// String returns the deal as [Parse] reads it.
func (d Deal) String() string {
	if d.Size() == 0 {
		return ""
	}
	return fmt.Sprintf("%0*b", 2*d.Size(), uint32(d.leader))
}

// GoString returns the Go that makes the deal, as %#v and a failed check show it.
func (d Deal) GoString() string { return fmt.Sprintf("whist.MustParse(%q)", d.String()) }

// Size returns the number of cards in each hand, which is the number of tricks left.
func (d Deal) Size() int { return d.leader.count() }

// Leader lists the cards of the player on lead.
func (d Deal) Leader() []int { return d.leader.cards() }

// Opponent lists the cards of the player who answers.
func (d Deal) Opponent() []int { return d.opponent.cards() }

// Index counts the cards at or above this one that its owner holds, less those that the other
// player holds, in O(1) time. The card may be in either hand.
func (d Deal) Index(card int) int {
	mustHold("the deal", d.leader|d.opponent, "card", card)
	index := d.leader.above(card-1).count() - d.opponent.above(card-1).count()
	if d.opponent.has(card) {
		return -index
	}
	return index
}

// Trick plays one trick and returns the deal that is left, in O(1) time. Its cards are numbered
// afresh from 1, and its leader is whoever played the higher card.
func (d Deal) Trick(lead, reply int) Deal {
	d.mustLead(lead)
	mustHold("the opponent", d.opponent, "reply", reply)
	high, low := max(lead, reply), min(lead, reply)
	next := Deal{d.leader.closeGap(high).closeGap(low), d.opponent.closeGap(high).closeGap(low)}
	if reply > lead {
		next.leader, next.opponent = next.opponent, next.leader
	}
	return next
}

func (d Deal) mustLead(lead int) { mustHold("the leader", d.leader, "lead", lead) }

func mustHold(holder string, h hand, argument string, card int) {
	if !h.has(card) {
		panic(fmt.Sprintf("whist: %s is %d, but %s holds only %v", argument, card, holder, h.cards()))
	}
}
