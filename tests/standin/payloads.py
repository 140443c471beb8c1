"""The least that discord.py needs in each payload."""

import discord

BOT_ID = 10**17
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True, read_message_history=True
)
MEMBERSHIP = {"roles": [], "flags": 0}


def guild_id(number):
    """Consecutive servers fall on consecutive shards."""
    return (2**36 + number) << 22


def member_id(number):
    """An id long enough to be mentioned."""
    return BOT_ID + number


def user(user_id):
    name = "Barsmith" if user_id == BOT_ID else f"member{user_id}"
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None, "bot": user_id == BOT_ID}


def application():
    return {
        "id": str(BOT_ID),
        "name": "Barsmith",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(1),
        "verify_key": "",
    }


def channel(guild):
    return {"id": str(guild + 1), "guild_id": str(guild), "type": 0, "name": "bars", "position": 0}


def guild(guild):
    return {
        "id": str(guild),
        "name": "A server",
        "member_count": 2,
        "roles": [{"id": str(guild), "name": "@everyone", "permissions": str(PERMISSIONS.value)}],
        "channels": [channel(guild)],
        "members": [{"user": user(BOT_ID), **MEMBERSHIP}],
    }


def message(message_id, guild, author, content):
    return {
        "id": str(message_id),
        "channel_id": str(guild + 1),
        "guild_id": str(guild),
        "type": 0,
        "content": content,
        "author": user(author),
        "member": MEMBERSHIP,
    }


def interaction(interaction_id, guild, author, kind, data):
    return {
        "id": str(interaction_id),
        "application_id": str(BOT_ID),
        "type": kind,
        "token": str(interaction_id),
        "version": 1,
        "attachment_size_limit": 10 * 2**20,
        "guild_id": str(guild),
        "channel": channel(guild),
        "context": 0,
        "app_permissions": str(PERMISSIONS.value),
        "member": {"user": user(author), "permissions": "0", **MEMBERSHIP},
        "data": data,
    }


def slash(name, options):
    kinds = {str: 3, int: 4, bool: 5}
    listed = [{"name": key, "type": kinds[type(value)], "value": value} for key, value in options.items()]
    return {"id": "1", "name": name, "type": 1, "options": listed}
