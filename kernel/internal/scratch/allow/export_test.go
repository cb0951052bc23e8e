package allow

var Fuses = &fuses
