package core

// MaxSubjectLength bounds a player's subject, in bytes, as OpenID Connect does.
const MaxSubjectLength = 255

// Subject returns what a player is to the studio's login, or "". No client is ever told.
func (w *World) Subject(p Player) string { return w.subjects[p] }

func (w *World) setSubject(p Player, subject string) {
	if subject == "" {
		return
	}
	if w.subjects == nil {
		w.subjects = map[Player]string{}
	}
	w.subjects[p] = subject
}
