# The constructions that join a subordinate clause, with the predicate V2, to a main clause, with V1.
# docs/lexicon.md explains the format. In short:
#
# A family is a list of shapes, and a shape is a pattern over a Universal Dependencies tree, a node a line.
# C stands for any one word of the connective, and D for one of its second part. The words around them
# must spell the connective. Where several constructions fit one V2, the longest connective wins, and
# then the shape with the most nodes.
#
# Prefer operators on the tree to .* and ;*, which reach through the whole of a run-on sentence.
#
# An example has the words of its connective in [brackets], V1 before ¹ and V2 before ².

families:
  # Any predicate will do: "if possible", "when a child".
  subordinator:
    - &marked
      - V1
      - V1 > V2 dep=advcl
      - V2 >-- C dep=mark|advmod|case
    # The clause hangs from a word of the connective: "as soon as", "by the time", "whenever".
    - &through
      - V1
      - V1 > C dep=advmod|advcl|obl|obl:unmarked|mark
      - C >++ V2 dep=advcl|advcl:relcl|acl|acl:relcl|ccomp
    - &through-a-noun
      - V1
      - V1 > noun dep=obl|advmod
      - noun >++ C dep=nmod
      - C >++ V2 dep=acl
    # "if it rains or if it snows"
    - &coordinated
      - V1
      - V1 > first dep=advcl
      - first > V2 dep=conj
      - V2 >-- C dep=mark|advmod lower!=to|so
      - first >-- same dep=mark|advmod tag=IN|WRB
    # The same, where the parser joins the second clause to the main one.
    - &misjoined
      - V1
      - V1 !> own dep=mark
      - V1 >++ first dep=advcl
      - first $++ V2 dep=conj
      - V2 >-- C dep=mark lower!=to|so
      - C ; and dep=cc
    # After a comma, a whole clause with its connective is adverbial, whatever the parser calls it.
    - &set-off
      - V1
      - V1 >++ V2 dep=advcl|parataxis|conj|ccomp|acl|csubj
      - V2 >-- C dep=mark|advmod|cc lower=because|cause|although|though|since|as|when|while|if|unless|until|whereas|for
      - C ; comma lower=,|;
      - C $++ subject dep=nsubj|nsubj:pass|expl
      - V2 !> and dep=cc lower=and|but|or
    # So is one whose connective can be nothing else.
    - &mislabelled
      - V1
      - V1 > V2 dep=parataxis|ccomp|acl|csubj|xcomp
      - V2 >-- C dep=mark lower=because|although|though|unless|whereas|while|until|since|once|given|granted|provided|assuming|supposing|considering
    # These can also open a question or a relative clause, which have other labels.
    - &loose
      - V1
      - V1 > V2 dep=parataxis|acl|csubj
      - V2 >-- C dep=mark|advmod lower=if|when|as
      - C $++ subject dep=nsubj|nsubj:pass|expl

  # These connectives are prepositions too, so V2 must show that it is a clause: not "since May".
  preposition:
    - - V1
      - V1 > V2 dep=advcl pos=VERB|AUX|ADJ|ADV
      - V2 >-- C dep=mark|advmod|case
    - - V1
      - V1 > V2 dep=advcl
      - V2 >-- C dep=mark|advmod|case
      - C $++ clausal dep=cop|nsubj|nsubj:pass
    - *through
    - *through-a-noun
    - *coordinated
    - *misjoined
    - *set-off
    - *mislabelled
    - *loose

  gerund:
    - - V1
      - V1 > V2 dep=advcl tag=VBG
      - V2 >-- C dep=mark|case
      - V2 !> finite dep=aux|aux:pass|cop tag=VBZ|VBP|VBD|MD
    - - V1
      - V1 > V2 dep=advcl
      - V2 >-- C dep=mark|case
      - V2 > being dep=aux|aux:pass|cop tag=VBG
    - *coordinated

  infinitive:
    - - V1
      - V1 > V2 dep=advcl
      - V2 >-- C dep=mark
    - - V1
      - V1 > first dep=advcl
      - first > V2 dep=conj
      - V2 >-- C dep=mark tag=TO
      - first >-- same dep=mark tag=TO

  # "glad to help" gives the reason for a feeling, where "went to help" gives a purpose.
  emotion:
    - - V1 pos=ADJ lemma=glad|happy|sorry|sad|pleased|proud|surprised|delighted|grateful|thankful|excited|thrilled|relieved|disappointed|shocked|lucky|fortunate
      - V1 >++ V2 dep=advcl
      - V2 >-- C dep=mark
      - V1 !> degree dep=advmod lower=too|enough

  # "insisted on paying" has no time in it, as "on arriving, we ate" has.
  selected gerund:
    - - V1
      - V1 >++ V2 dep=advcl tag=VBG
      - V2 >-- C dep=mark|case
      - V2 !> finite dep=aux|aux:pass|cop tag=VBZ|VBP|VBD|MD
      - C ; selector pos=VERB|ADJ|ADV
    - - V1
      - V1 >++ V2 dep=advcl
      - V2 >-- C dep=mark|case
      - V2 > being dep=aux|aux:pass|cop tag=VBG
      - C ; selector pos=VERB|ADJ|ADV

  for and to:
    - - V1
      - V1 > V2 dep=advcl
      - V2 >-- C dep=mark
      - V2 >-- D dep=mark

  # The treebanks take "rather than" now for a subordinator, now for a conjunction.
  replacement:
    - *marked
    - - V1
      - V1 > V2 dep=conj pos=VERB
      - V2 >-- C dep=cc

  afterthought:
    - *marked
    - - V1 dep=root
      - V1 >++ V2 dep=conj|parataxis
      - V2 >-- C dep=mark
      - V1 !> reported dep=ccomp

  participial:
    - - V1
      - V1 > V2 dep=advcl tag=VBG|VBN
      - V2 !> marker dep=mark|case
      - V2 !>-- wh tag=WRB|WP|WDT
      - V2 !> finite dep=aux|aux:pass tag=VBZ|VBP|VBD|MD
    - - V1
      - V1 > V2 dep=advcl
      - V2 !> marker dep=mark|case
      - V2 > being dep=cop|aux tag=VBG
    # A bare participle after a comma or a dash, whatever the parser calls it.
    - - V1 tag!=VBG pos=VERB|ADJ
      - V1 >++ V2 dep=conj|parataxis|xcomp|ccomp tag=VBG
      - V2 >-- comma lower=,|—|–|--
      - V2 !>-- more dep=mark|case|cc|nsubj|expl|aux

  inverted:
    - - V1
      - V1 > V2 dep=advcl
      - V2 >-- C dep=aux|aux:pass|cop
      - C $++ subject dep=nsubj|nsubj:pass|expl
      - C !$-- marker dep=mark|advmod

  # "so" also joins two main clauses.
  result:
    - - V1
      - V1 >++ V2 dep=advcl|conj|parataxis
      - V2 >-- C dep=mark|advmod|cc
      - C $++ subject dep=nsubj|nsubj:pass|expl
      - C !<+ modified pos=ADJ|ADV
    - - V1
      - V1 >++ V2 dep=advcl
      - V2 >-- C dep=mark

  result with a modal:
    - - V1
      - V1 >++ V2 dep=advcl
      - V2 >-- C dep=mark|advmod
      - V2 > modal dep=aux lemma=can|could|may|might|would
      - V2 > subject dep=nsubj|nsubj:pass|expl
      - C !; comma lower=,

  # The connective is a word of V2's own clause, or V2 is a relative clause on it: "whatever you say".
  free choice:
    - - V1
      - V1 > V2 dep=advcl
      - V2 >-- C
      - V2 !> marker dep=mark
      - C !. comma lower=,
    - - V1
      - V1 > V2 dep=advcl
      - V2 >-- phrase
      - phrase >-- C
      - V2 !> marker dep=mark
      - C !. comma lower=,
    - - V1
      - V1 > C dep=advcl|advmod|obl|obl:unmarked|parataxis|dislocated
      - C >++ V2 dep=advcl|advcl:relcl|acl|acl:relcl|ccomp tag!=WP|WRB|WDT
    - - V1
      - V1 > C dep=advcl|advmod|obl|obl:unmarked
      - C >++ wh tag=WRB|WP|WDT
      - wh >++ V2 dep=advcl:relcl|acl:relcl
    # Two that the parser makes of a clause that comes first: a spare subject, and a main clause.
    - - V1
      - V1 >-- C dep=nsubj
      - C $++ subject dep=nsubj|nsubj:pass|expl
      - C >++ V2 dep=acl:relcl
    - - V1 dep=parataxis
      - V1 <-- V2
      - V2 >-- phrase pos=ADJ|ADV
      - phrase >- C
    - - V1
      - V1 > phrase dep=advmod|advcl pos=ADJ|ADV
      - phrase >- C
      - phrase >++ V2 dep=advcl:relcl|acl:relcl

  complement:
    - &complement
      - V1
      - V1 > V2 dep=ccomp
      - V2 >-- C dep=mark|advmod

  complement or adverbial:
    - *complement
    - *marked
    # "explained how it works", taken for a relative clause on "how"
    - - V1
      - V1 >++ C dep=obj|ccomp|advmod tag=WRB
      - C >++ V2 dep=advcl:relcl|acl:relcl

  comparative:
    - - V1
      - V1 > V2 dep=advcl
      - V2 >-- C dep=mark

  # C grades V1 or a word of it, and D opens the clause: "so tired that", "ran too slowly to".
  degree:
    - - V1 pos!=ADV
      - V1 > C dep=advmod|amod|det:predet|obj|obl
      - V1 >++ V2 dep=advcl|ccomp|acl
      - V2 >-- D dep=mark
    - - V1 pos!=ADV
      - V1 > C dep=advmod|amod|det:predet|obj|obl
      - C >++ V2 dep=advcl|ccomp|acl
      - V2 >-- D dep=mark
    - - V1
      - V1 > graded dep=advmod|amod|obj|obl|xcomp
      - graded > C dep=advmod|amod|det:predet
      - graded >++ V2 dep=advcl|ccomp|acl|acl:relcl
      - V2 >-- D dep=mark
    - - V1
      - V1 > graded dep=advmod|amod|obj|obl|xcomp
      - graded > C dep=advmod|amod|det:predet
      - graded $++ V2 dep=advcl
      - V2 >-- D dep=mark
    - - V1
      - V1 > graded dep=advmod|amod|obj|obl|xcomp
      - graded > C dep=advmod|amod|det:predet
      - C >++ V2 dep=advcl|ccomp|acl
      - V2 >-- D dep=mark

  # C is in the main clause, and D opens the other: "no sooner ... than".
  correlative:
    - - V1
      - V1 >-- C dep=advmod
      - V1 >++ V2
      - V2 >-- D dep=mark|advmod
    - - V1
      - V1 >-- C dep=advmod
      - C >++ V2 dep=advcl
      - V2 >-- D dep=mark|advmod

  alternative:
    - - V1
      - V1 > V2 dep=advcl
      - V2 >-- C dep=mark
      - V2 >> D dep=cc

  proportion:
    - - V1
      - V1 >-- V2 dep=advcl|parataxis
      - V2 !> marker dep=mark
      - V2 >> first tag=JJR|RBR
      - first ; C
      - C !; before pos!=PUNCT|CCONJ|SCONJ
      - V1 >> D lower=the
      - D ; comma lower=,
      - D . second tag=JJR|RBR
    - - V1
      - V1 <-- second lower=more|less|fewer
      - second ; D
      - second >-- first tag=JJR|RBR
      - first ; C
      - first >++ V2 dep=advcl|advcl:relcl|acl:relcl|ccomp
    - - V1 lower!=more|less|fewer
      - V1 >-- first tag=JJR|RBR
      - first ; C
      - C !; before pos!=PUNCT|CCONJ|SCONJ
      - first >++ V2 dep=advcl|advcl:relcl|acl:relcl|ccomp
      - V1 >> D lower=the
      - D ; comma lower=,
      - D . second tag=JJR|RBR

constructions:
  # Cause

  - name: because
    connectives: [because, because of, cause, "'cause", cuz, "'cuz", cos, coz, cus]
    family: subordinator
    sense: CAUSE
    skeleton: (V1 :cause V2)
    examples:
      - We stayed¹ home [because] it rained².
      - Leave¹ now [because] the road is dangerous².
      - She left¹ because she was tired and [because] the band stopped².
  - name: for
    family: preposition
    sense: CAUSE
    skeleton: (V1 :cause V2)
    examples:
      - We walked¹ slowly, [for] the path was steep².
      - We stayed¹, [for] the night was dark².
      - They thanked¹ him [for] coming².
  - name: in that
    family: subordinator
    sense: CAUSE
    skeleton: (V1 :cause V2)
    examples: ["The plan is unusual¹ [in that] it costs² nothing."]
  - name: due to the fact that
    connectives:
      - due to (the) (fact) (that)
      - owing to (the) (fact) (that)
      - because of the fact that
      - in view of the fact that
      - on the grounds that
      - on account of
    family: preposition
    sense: CAUSE
    skeleton: (V1 :cause V2)
    examples: ["The match ended¹ early [due to the fact that] the lights failed²."]
  - name: now that
    family: subordinator
    sense: CAUSE
    skeleton: (V1 :cause V2)
    examples: ["[Now that] you have² a car, you can visit¹ us."]
  - name: so
    connectives: [so, such that]
    family: result
    sense: CAUSE
    skeleton: (V1 :cause-of V2)
    examples: ["It rained¹, [so] we stayed² home."]
  - name: so ... that
    connectives: [so ... that, such ... that]
    family: degree
    sense: CAUSE
    skeleton: (V1 :cause-of V2)
    examples:
      - He was [so] tired¹ [that] he fell² asleep.
      - He spoke¹ in [such] a way [that] everyone understood².
      - She ran¹ [so] fast [that] nobody caught² her.
  - name: to, after a feeling
    connectives: [to]
    family: emotion
    sense: CAUSE
    skeleton: (V1 :cause V2)
    examples: ["We were delighted¹ [to] hear² the news."]

  # Condition

  - name: if
    family: subordinator
    sense: COND
    skeleton: (V1 :condition V2)
    examples:
      - Call¹ me [if] you need² help.
      - "[If] possible², pay¹ in cash."
      - I will go¹ when she calls [if] I am free².
  - name: in case
    connectives: [(just) in case]
    family: subordinator
    sense: COND
    skeleton: (V1 :condition V2)
    examples: ["Take¹ a coat [in case] it snows²."]
  - name: if and when
    connectives: [if and when, when and if]
    family: subordinator
    sense: COND
    skeleton: (V1 :condition V2)
    examples: ["We will pay¹ [if and when] the goods arrive²."]
  - name: so long as
    family: subordinator
    sense: COND
    skeleton: (V1 :condition V2)
    examples: ["You may stay¹ [so long as] you keep² quiet."]
  - name: insofar as
    connectives: [insofar as, in so far as, inasmuch as, in as much as, to the extent that]
    family: subordinator
    sense: COND
    skeleton: (V1 :condition V2)
    examples:
      - The law applies¹ [insofar as] it protects² children.
      - He is guilty¹ [inasmuch as] he knew² about the plan.
  - name: on condition that
    connectives: [on (the) condition that, with the condition that, in the event (that), on the assumption that]
    family: subordinator
    sense: COND
    skeleton: (V1 :condition V2)
    examples:
      - They released¹ him [on condition that] he left² the country.
      - "[In the event that] the alarm rings², leave¹ the building."
      - We bought¹ it [on the assumption that] prices would rise².
      - She agreed¹ [with the condition that] nobody was told².
  - name: provided
    connectives:
      - provided (that)
      - providing (that)
      - assuming (that)
      - given (that)
      - granted (that)
      - seeing that
      - seeing as
      - supposing (that)
    family: preposition
    sense: COND
    skeleton: (V1 :condition V2)
    examples:
      - You can come¹ [provided that] you behave².
      - "[Assuming that] the train runs², we will arrive¹ at noon."
      - "[Given that] she is new², she works¹ well."
      - "[Given that] prices rose², demand fell¹."
      - "[Supposing that] he refuses², what will you do¹?"
  - name: unless
    family: subordinator
    sense: COND
    skeleton: (V1 :condition (V2 :polarity -))
    examples: ["We will go¹ [unless] it rains²."]
  - name: only if
    connectives: [only if, if and only if]
    family: subordinator
    sense: COND
    skeleton: (V1 :condition (V2 :mod (o / only)))
    examples: ["The door opens¹ [only if] you push² hard."]
  - name: as long as
    family: subordinator
    sense: COND
    skeleton: (V1 :condition (a / as-long-as :op1 V2))
    examples: ["You can borrow¹ it [as long as] you bring² it back."]
  - name: inverted conditional
    connectives: [had, were, should]
    family: inverted
    sense: COND
    skeleton: (V1 :condition V2)
    examples:
      - "[Had] we left² earlier, we would have caught¹ the train."
      - "[Were] it true², I would resign¹."
      - "[Should] you need² help, call¹ me."
  - name: depending on
    connectives: [depending on (whether), depending upon (whether)]
    family: preposition
    sense: COND
    skeleton: (V1 :ARG0-of (d / depend-01 :ARG1 V2))
    examples: ["Prices vary¹ [depending on whether] you book² early."]

  # Concession

  - name: although
    connectives: [although, though, even though, whereas, albeit, altho, tho]
    family: subordinator
    sense: CONC
    skeleton: (V1 :concession V2)
    examples:
      - "[Although] it rained², we walked¹."
      - He smiled¹, [though] badly hurt².
      - She came¹ [even though] she was ill².
      - Cats sleep¹ all day, [whereas] dogs want² to play.
  - name: whatever
    connectives: [whatever, whoever, whomever, whichever, however]
    family: free choice
    sense: CONC
    skeleton: (V1 :concession V2)
    examples:
      - "[Whatever] you say², I will go¹."
      - "[Whoever] wins², taxes will rise¹."
      - "[However] hard he tried², he failed¹."
  - name: no matter
    connectives: [no matter, regardless of, irrespective of]
    family: free choice
    sense: CONC
    skeleton: (V1 :ARG1-of (r / regardless-91 :ARG2 V2))
    examples: ["I will find¹ you [no matter] where you hide²."]
  - name: as much as
    connectives: [(as) much as, for all that]
    family: subordinator
    sense: CONC
    skeleton: (V1 :concession V2)
    examples: ["[As much as] I like² him, I cannot hire¹ him."]
  - name: despite
    connectives: [despite (the) (fact) (that), in spite of (the) (fact) (that), notwithstanding (that)]
    family: preposition
    sense: CONC
    skeleton: (V1 :concession V2)
    examples:
      - She won¹ [despite] falling² twice.
      - He came¹ [despite the fact that] we warned² him.
      - It sold¹ well [in spite of the fact that] critics hated² it.
  - name: even if
    family: subordinator
    sense: CONC
    skeleton: (V1 :concession (e / even-if :op1 V2))
    examples: ["I will go¹ [even if] it snows²."]
  - name: even when
    family: subordinator
    sense: CONC
    skeleton: (V1 :concession (e / even-when :op1 V2))
    examples: ["He smiles¹ [even when] he loses²."]
  - name: as far as
    connectives: [as far as, so far as]
    family: subordinator
    sense: CONC
    skeleton: (V1 :concession (a / as-far-as :op1 V2))
    examples: ["[As far as] I know², she lives¹ in Lagos."]
  - name: whether ... or
    family: alternative
    sense: CONC
    skeleton: (V1 :ARG1-of (r / regardless-91 :ARG2 V2))
    examples: ["We will sail¹ [whether] it rains² [or] not."]
  - name: whether
    connectives: [whether (or) (not)]
    family: subordinator
    sense: CONC
    skeleton: (V1 :ARG1-of (r / regardless-91 :ARG2 V2))
    examples: ["We will sail¹ [whether or not] it rains²."]

  # Time

  - name: once
    family: subordinator
    sense: TIME
    skeleton: (V1 :time V2)
    examples: ["[Once] the paint dries², hang¹ the door."]
  - name: whenever
    connectives: [whenever, every time (that), each time (that), any time (that), anytime]
    family: subordinator
    sense: TIME
    skeleton: (V1 :time V2)
    examples:
      - The dog barks¹ [whenever] the phone rings².
      - She laughs¹ [every time] he sings².
  - name: whereupon
    family: subordinator
    sense: TIME
    skeleton: (V1 :time-of V2)
    examples: ["He shouted¹, [whereupon] the crowd fled²."]
  - name: "on"
    connectives: [upon, "on"]
    family: gerund
    sense: TIME
    skeleton: (V1 :time V2)
    examples: ["[On] hearing² the news, she wept¹."]
  - name: barely ... when
    connectives: [barely ... when, hardly ... when, scarcely ... when]
    family: correlative
    sense: TIME
    skeleton: (V1 :time (b / before :op1 V2 :mod (i / immediate)))
    examples: ["We had [barely] arrived¹ [when] the storm broke²."]
  - name: no sooner ... than
    family: correlative
    sense: TIME
    skeleton: (V1 :time (b / before :op1 V2 :mod (i / immediate)))
    examples: ["[No sooner] had she sat¹ down [than] the bell rang²."]
  - name: after
    family: preposition
    sense: TIME
    skeleton: (V1 :time (a / after :op1 V2))
    examples:
      - We ate¹ [after] the guests left².
      - "[After] being fired², he moved¹ away."
  - name: before
    connectives: [before, prior to]
    family: preposition
    sense: TIME
    skeleton: (V1 :time (b / before :op1 V2))
    examples: ["Wash¹ your hands [before] you eat²."]
  - name: until
    connectives: [until, till, til, "'til", up until]
    family: preposition
    sense: TIME
    skeleton: (V1 :time (u / until :op1 V2))
    examples:
      - Beat¹ the eggs [until] they are stiff².
      - We waited¹ [till] the shop opened².
  - name: as soon as
    connectives: [as soon as, the moment (that), the minute (that)]
    family: subordinator
    sense: TIME
    skeleton: (V1 :time (a / as-soon-as :op1 V2))
    examples: ["Call¹ me [as soon as] you land²."]
  - name: by the time
    connectives: [by the time (that)]
    family: subordinator
    sense: TIME
    skeleton: (V1 :time (b / by :op1 V2))
    examples: ["[By the time] we arrived², the film had ended¹."]
  - name: ever since
    family: preposition
    sense: TIME
    skeleton: (V1 :time (s / since :op1 V2))
    examples: ["He has limped¹ [ever since] he fell²."]

  # Purpose

  - name: so that
    connectives: [so that, in order that, in the hope that]
    family: subordinator
    sense: PURPOSE
    skeleton: (V1 :purpose V2)
    examples:
      - Speak¹ up [so that] everyone can hear².
      - They died¹ [in order that] others might live².
  - name: so, with a modal
    connectives: [so]
    family: result with a modal
    sense: PURPOSE
    skeleton: (V1 :purpose V2)
    examples: ["Open¹ the window [so] we can breathe²."]
  - name: lest
    connectives: [lest, for fear that]
    family: subordinator
    sense: PURPOSE
    skeleton: (V1 :purpose (V2 :polarity -))
    examples: ["He whispered¹ [lest] he wake² the baby."]
  - name: to
    connectives: [to, in order (not) to, so as (not) to, in order for]
    family: infinitive
    sense: PURPOSE
    skeleton: (V1 :purpose V2)
    examples:
      - She went¹ to the market [to] buy² fish.
      - "[In order to] save² money, we cook¹ at home."
  - name: for ... to
    family: for and to
    sense: PURPOSE
    skeleton: (V1 :purpose V2)
    examples: ["He stepped¹ aside [for] her [to] pass²."]

  # Place

  - name: where
    connectives: [where, wherever, everywhere, anywhere]
    family: subordinator
    sense: LOCATION
    skeleton: (V1 :location V2)
    examples:
      - Flowers grow¹ [where] the soil is rich².
      - The dog follows¹ her [wherever] she goes².

  # Manner and likeness

  - name: as though
    family: subordinator
    sense: MANNER
    skeleton: (V1 :manner V2)
    examples: ["He walked¹ [as though] he owned² the place."]
  - name: as if
    connectives: [as if, like]
    family: preposition
    sense: MANNER
    skeleton: (V1 :ARG1-of (r / resemble-01 :ARG2 V2))
    examples:
      - She stared¹ [as if] she had seen² a ghost.
      - He eats¹ [like] he is starving².
  - name: just as
    family: preposition
    sense: MANNER
    skeleton: (V1 :ARG1-of (e / equal-01 :ARG2 V2))
    examples: ["It happened¹ [just as] you predicted²."]
  - name: by
    connectives: [by, through]
    family: preposition
    sense: MANNER
    skeleton: (V1 :manner V2)
    examples: ["He earns¹ a living [by] selling² maps."]
  - name: without
    family: preposition
    sense: MANNER
    skeleton: (V1 :manner (V2 :polarity -))
    examples: ["She left¹ [without] paying²."]

  # Frames of their own

  - name: but that
    connectives: [but that, not that]
    family: afterthought
    sense: CONTRAST
    skeleton: (c / contrast-01 :ARG1 V1 :ARG2 V2)
    examples: ["I would have come¹ [but that] I was ill²."]
  - name: except that
    connectives: [except (that), except for, save that, other than, apart from, aside from]
    family: preposition
    sense: EXCEPTION
    skeleton: (V1 :ARG2-of (e / except-01 :ARG1 V2))
    examples: ["The rooms are identical¹ [except that] mine has² a balcony."]
  - name: rather than
    connectives: [rather than, instead of, as opposed to]
    family: replacement
    sense: SUBSTITUTION
    skeleton: (V1 :ARG1-of (i / instead-of-91 :ARG2 V2))
    examples:
      - "[Rather than] wait², we walked¹."
      - She phoned¹ [instead of] writing².
  - name: besides
    connectives: [besides, in addition to, along with, as well as]
    family: gerund
    sense: ADDITION
    skeleton: (a / and :op1 V1 :op2 V2)
    examples: ["[Besides] teaching² maths, he coaches¹ football."]
  - name: the ... the
    family: proportion
    sense: COMPARISON
    skeleton: (c / correlate-91 :ARG1 (m / more :ARG3-of (h / have-degree-91 :ARG1 V2)) :ARG2 (m2 / more :ARG3-of (h2 / have-degree-91 :ARG1 V1)))
    examples: ["[The] longer we waited², [the] angrier¹ he was."]
  - name: the less ... the
    connectives: [the less ... the, the fewer ... the]
    family: proportion
    sense: COMPARISON
    skeleton: (c / correlate-91 :ARG1 (l / less :ARG3-of (h / have-degree-91 :ARG1 V2)) :ARG2 (m / more :ARG3-of (h2 / have-degree-91 :ARG1 V1)))
    examples: ["[The less] he slept², [the] more he worried¹."]
  - name: the ... the less
    connectives: [the ... the less, the ... the fewer]
    family: proportion
    sense: COMPARISON
    skeleton: (c / correlate-91 :ARG1 (m / more :ARG3-of (h / have-degree-91 :ARG1 V2)) :ARG2 (l / less :ARG3-of (h2 / have-degree-91 :ARG1 V1)))
    examples: ["[The] harder you push², [the less] it moves¹."]
  - name: the less ... the less
    connectives: [the less ... the less, the less ... the fewer, the fewer ... the less, the fewer ... the fewer]
    family: proportion
    sense: COMPARISON
    skeleton: (c / correlate-91 :ARG1 (l / less :ARG3-of (h / have-degree-91 :ARG1 V2)) :ARG2 (l2 / less :ARG3-of (h2 / have-degree-91 :ARG1 V1)))
    examples: ["[The less] you spend², [the less] you owe¹."]
  - name: more ... than
    family: degree
    sense: COMPARISON
    skeleton: (h / have-degree-of-resemblance-91 :ARG1 V1 :ARG3 V2 :ARG4 (m / more))
    examples: ["The test was [more] difficult¹ [than] we expected²."]
  - name: less ... than
    connectives: [less ... than, fewer ... than]
    family: degree
    sense: COMPARISON
    skeleton: (h / have-degree-of-resemblance-91 :ARG1 V1 :ARG3 V2 :ARG4 (l / less))
    examples: ["The trip was [less] expensive¹ [than] we feared²."]
  - name: than
    family: comparative
    sense: COMPARISON
    skeleton: (h / have-degree-91 :ARG2 V1 :ARG3 (m / more) :ARG4 V2)
    examples: ["The hill is steeper¹ [than] it looks²."]
  - name: as ... as
    family: degree
    sense: COMPARISON
    skeleton: (h / have-degree-91 :ARG2 V1 :ARG3 (e / equal) :ARG4 V2)
    examples: ["She ran¹ [as] fast [as] she could²."]
  - name: too ... to
    family: degree
    sense: DEGREE
    skeleton: (h / have-degree-91 :ARG2 V1 :ARG3 (t / too) :ARG6 V2)
    examples: ["The tea is [too] hot¹ [to] drink²."]
  - name: enough ... to
    connectives: [enough ... to, enough ... that]
    family: degree
    sense: DEGREE
    skeleton: (h / have-degree-91 :ARG2 V1 :ARG3 (e / enough) :ARG6 V2)
    examples: ["He is old¹ [enough] [to] vote²."]

  # Complements

  - name: that
    family: complement or adverbial
    sense: COMPLEMENT
    skeleton: (V1 :ARG1 V2)
    examples: ["She said¹ [that] the shop was closed²."]
  - name: why
    family: complement or adverbial
    sense: COMPLEMENT
    skeleton: (V1 :ARG1 (t / thing :cause-of V2))
    examples: ["Nobody knows¹ [why] he left²."]
  - name: how
    family: complement or adverbial
    sense: COMPLEMENT
    skeleton: (V1 :ARG1 (t / thing :manner-of V2))
    examples: ["She explained¹ [how] the engine works²."]
  - name: whether, of a question
    connectives: [whether, if]
    family: complement
    sense: COMPLEMENT
    skeleton: (V1 :ARG1 (t / truth-value :polarity-of V2))
    examples: ["I wonder¹ [if] she knows²."]
  - name: about
    connectives: [about (whether), of (whether), over (whether), on whether, as to (whether), regarding]
    family: preposition
    sense: TOPIC
    skeleton: (V1 :topic V2)
    examples: ["They talked¹ [about] moving² abroad."]
  # The predicate selects the preposition, which adds no sense of its own.
  - name: selected preposition
    connectives: [from, into, at, against, towards, toward, between, beyond]
    family: preposition
    sense: COMPLEMENT
    skeleton: (V1 :ARG2 V2)
    examples: ["The fence keeps¹ sheep [from] straying²."]
  - name: selected preposition, after its predicate
    connectives: [to, "on", upon, in]
    family: selected gerund
    sense: COMPLEMENT
    skeleton: (V1 :ARG2 V2)
    examples:
      - He insisted¹ [on] paying².
      - She is committed¹ [to] helping² them.

  # Ambiguous. A skeleton under OTHER lets a construction have none of its senses.

  - name: since
    family: preposition
    skeleton: (V1 :cause|time V2)
    resolved:
      TIME: (V1 :time (s / since :op1 V2))
    examples:
      - She bought¹ a bike [since] her car had failed².
      - He has grown¹ [since] I last saw² him.
  - name: as
    family: preposition
    skeleton: (V1 :cause|time V2)
    resolved:
      OTHER: (V1 :manner V2)
    examples: ["The phone rang¹ [as] I was leaving²."]
  - name: when
    connectives: [when, as when]
    family: subordinator
    skeleton: (V1 :condition|time V2)
    examples:
      - We cheered¹ [when] the whistle blew².
      - "[When] finished², close¹ the lid."
  - name: only when
    family: subordinator
    skeleton: (V1 :condition|time (V2 :mod (o / only)))
    examples: ["He speaks¹ [only when] he is asked²."]
  - name: in
    family: gerund
    skeleton: (V1 :condition|time V2)
    examples: ["[In] choosing² a school, consider¹ the distance."]
  - name: while
    connectives: [while, whilst, even as]
    family: subordinator
    skeleton: (V1 :concession|time V2)
    resolved:
      OTHER: &neutral (a / and :op1 V1 :op2 V2)
    examples:
      - She read¹ [while] he cooked².
      - He fell¹ [whilst] climbing² a tree.
  - name: even after
    family: preposition
    skeleton: (V1 :concession|time V2)
    resolved:
      TIME: (V1 :time (a / after :op1 V2 :mod (e / even)))
    examples: ["It hurt¹ [even after] the wound healed²."]
  - name: even before
    family: preposition
    skeleton: (V1 :concession|time V2)
    resolved:
      TIME: (V1 :time (b / before :op1 V2 :mod (e / even)))
    examples: ["She knew¹ [even before] he spoke²."]
  - name: considering that
    connectives: [considering (that)]
    family: preposition
    skeleton: (V1 :cause|condition|concession V2)
    examples: ["He plays¹ well, [considering that] he is only six²."]
  - name: with
    family: preposition
    skeleton: (V1 :cause|time V2)
    resolved:
      OTHER: *neutral
    examples: ["[With] prices rising², families are saving¹ less."]
  - name: participial
    connectives: [""]
    family: participial
    skeleton: (V1 :cause|condition|concession|time V2)
    resolved:
      OTHER: *neutral
    examples:
      - Seeing² the smoke, we ran¹ outside.
      - Being poor², he walked¹ everywhere.
