package bots

var vercel = Bot{Name: "Vercel", Logins: []string{"vercel"}, Trusted: true, layout: &vercelLayout}

// Vercel also reviews code, so only its reports are left out.
var vercelLayout = layout{
	postTypes:   []postType{{opening: phrases{"the latest updates on your project*", "*is attempting to deploy a commit*"}, isReport: true}},
	sharedLogin: true,
}
