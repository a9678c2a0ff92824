FROM python:3.13-slim

ENV PYTHONUNBUFFERED=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_ROOT_USER_ACTION=ignore
WORKDIR /app

COPY requirements.txt ./
RUN pip install --no-cache-dir -r requirements.txt

COPY pyproject.toml README.md ./
COPY bot bot
COPY cogs cogs
# The default is in .env so that it outlasts an empty DATABASE_PATH from --env-file.
RUN pip install --no-cache-dir --no-deps -e . \
    && python -m compileall -q bot cogs \
    && useradd --uid 10001 --create-home bridge \
    && install -d -o bridge -g bridge /data \
    && echo DATABASE_PATH=/data/bridge.db > .env \
    && chmod -R a+rX /app

# Mount a volume at /data. There is no VOLUME line, because Railway refuses one.
# Nor is there a USER line: the entry point takes over a volume that is root's, as Railway's is,
# and then gives up root for good.
ENTRYPOINT ["python", "-m", "bot.ops.container"]
CMD ["bridge-bot"]
HEALTHCHECK --interval=30s --timeout=10s --start-period=2m CMD ["bridge-bot", "status"]
