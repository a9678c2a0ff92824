from bot.text import catalogues


def reload_languages():
    catalogues.load.cache_clear()
    catalogues.language.cache_clear()
