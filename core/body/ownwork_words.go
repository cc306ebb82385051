package body

import "strings"

// The English in which bots report their work. See ownwork.go.
var (
	// Lines by which an agent shows that a list of deeds is its own.
	taskMarks  = phrases{"view task", "claude finished *task*", "testing", "link to devin run*", "open in cursor*", "open in web*"}
	courtesies = phrases{
		"once the pull request is ready * i ll request review from you", "let me know if you * anything else", "let me know if you * changes",
		"taking a look", "on it", "working on it", "this comment * updated *", "this comment * automatically*", "it may take a few minutes*",
		"* will be * when * pr is closed*", "* will be * when * pr is merged*", "* will be * when * pull request is closed*",
	}

	beforeVerb = setOf("i ve have just also successfully then done " + mention + " " + comma)
	deedVerbs  = setOf(`added addressed adjusted aligned applied bumped changed cleaned committed consolidated converted corrected created
		deleted documented dropped ensured expanded extended extracted fixed formatted generated guarded hardened implemented improved
		introduced made merged migrated moved normalized opened pushed ran rebased refactored regenerated removed renamed reordered replaced
		resolved restored reverted reworked rewrote simplified split switched tightened updated upgraded wired wrapped`)
	cureVerbs     = setOf(strings.Join(cureWords, " "))
	deliveryVerbs = setOf("deployed redeployed deploying published uploaded released pushed committed")
	deliverables  = setOf("deploy deploys deployment deployments preview previews build builds environment release image artifact artifacts snapshot site")
	goodStates    = setOf(`complete completed finished ready live succeeded success successful successfully available done built created
		started queued building progress destroyed removed deleted updated`)
	reportWords = setOf(`a an the this your our its it is are was has have been be being can you to for of on in at by from with and or as via
		all here now new latest last up out following below view visit open see check try test install download click more inspect browse
		summary changes change made what i did testing tests checks passed pass passing task tasks todo list details info information result results
		name project app application service component status state url urls link links commit sha hash ref branch pr pull request version tag
		time date duration took utc am pm s ms seconds minutes hours days expires triggered actor author workflow run job log logs id number
		staging production prod dev development stage web api frontend backend docs documentation storybook dashboard admin server worker
		docker package packages region cluster namespace size kb mb github actions powered generated automatically comment qr code mobile
		jan feb mar apr may jun jul aug sep oct nov dec mon tue wed thu fri sat sun gmt`)
	installers = setOf("npm npx pnpm yarn bun bunx pip pipx uv uvx docker helm brew cargo gh")

	articles      = setOf("a an the this its our")
	subjects      = setOf("it this they these there")
	plurals       = setOf("as cases comments docstrings examples files helpers imports messages names types values")
	subordinators = setOf("so to that when where which because if before after until instead by for")
	finiteVerbs   = setOf("is are was were has have does do did doesn don isn aren can cannot will won may")
	contrasts     = setOf("however but although though except unless still yet noticed found spotted beware careful")
	requests      = setOf("should must please consider recommend recommended suggest suggested need needs could might would note warning caution remaining remains worth")
	alarms        = setOf(strings.Join(faultWords, " ") + ` not t cannot unable without error errors fail failed failing failure failures
		issue issues problem problems warnings vulnerability vulnerabilities insecure unsafe secret secrets password critical high regression
		deprecated breaking conflict conflicts exceeded exceeds violation violations blocked required denied invalid unhealthy timeout down
		disabled skipped cancelled throws panics hangs loses drops ignores swallows exposes exposed exposing overwrites slower`)
)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
