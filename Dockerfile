FROM python:3.11-slim

WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY bot bot
COPY rules rules
COPY migrations migrations
COPY docs/privacy.md docs/privacy.md
RUN python -m pip install --no-cache-dir -c constraints.txt '.[postgres]'

RUN useradd --uid 10001 --create-home trailwarden && install -d -o trailwarden -m 700 /app/data
USER 10001
WORKDIR /app
VOLUME /app/data
ENTRYPOINT ["trailwarden"]
# Docker restarts whatever exits, and a rejected token must not be tried over and over.
CMD ["run", "--stay-up"]
