"""A house rule: whoever turns a seven picks a friend to take 1."""

from bot.cog import LINE_OPTIONS, LineLayout, LineRules, Moment, Variant, VariantCog, rank


class LuckyRules(LineRules):
    def after_safe_card(self, game, card):
        return game.wait_for_gift(1) if rank(card) == 7 else game


class LuckyLayout(LineLayout):
    menu = "Who gets the seven?"

    def steps(self, unit, alone):
        return [*super().steps(unit, alone), "Turn a seven, and you pick a friend to take 1."]

    def moment(self, table, view, latest):
        if view.to_give:
            return Moment(f"🍀 {self.name(table, view.active)} finds a seven!")
        return super().moment(table, view, latest)


class LuckySeven(VariantCog):
    layout = LuckyLayout
    variant = Variant(
        key="lucky",
        name="Lucky Seven",
        summary="The shared bridge, where a seven is a gift.",
        help="For 2 to 20 players.",
        rules=LuckyRules,
        accepts=LINE_OPTIONS,
    )
