"""A small LTI 1.3 platform on loopback. It is written from the standard, and shares no code with the app."""

import json
import secrets
import threading
import time
from datetime import datetime
from functools import cache
from html import escape
from urllib.parse import urlencode

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa
from flask import Flask, abort, redirect, request
from jwt.algorithms import RSAAlgorithm
from werkzeug.serving import WSGIRequestHandler, make_server

LTI = "https://purl.imsglobal.org/spec/lti/claim/"
DL = "https://purl.imsglobal.org/spec/lti-dl/claim/"
AGS = "https://purl.imsglobal.org/spec/lti-ags/"
NRPS = "https://purl.imsglobal.org/spec/lti-nrps/"
TOOL = "https://purl.imsglobal.org/spec/lti-tool-configuration"
ROLE = "http://purl.imsglobal.org/vocab/lis/v2/membership"
LEARNER, INSTRUCTOR = [f"{ROLE}#Learner"], [f"{ROLE}#Instructor"]
ASSISTANT = [*INSTRUCTOR, f"{ROLE}/Instructor#TeachingAssistant"]
CLIENT, DEPLOYMENT = "client-1", "deployment-1"


@cache
def private_key(_name):
    return rsa.generate_private_key(65537, 2048)


@cache
def signing_key(name):
    return jwt.PyJWK(RSAAlgorithm.to_jwk(private_key(name), as_dict=True), "RS256")


def posting(url, fields, target="_self"):
    inputs = "".join(
        f'<input type=hidden name="{name}" value="{escape(value)}">' for name, value in fields.items()
    )
    form = f'<form method=post action="{escape(url)}" target="{target}">{inputs}</form>'
    return f"{form}<script>document.forms[0].submit()</script>"


class _Quiet(WSGIRequestHandler):
    def log(self, *_details):
        """A test reads `Lms.requests`."""


class Lms:
    """`tool_keys` gives the tool's key set. To a browser, `localhost` is another site than the app's."""

    def __init__(self, tool_keys):
        self.tool_keys, self.key_id, self.published = tool_keys, "first", ["first"]
        self.people = {}  # Each one's name and roles, by id.
        self.links = []  # The content items that deep linking has made.
        self.scores = []  # Those accepted, in order, each with its "column".
        self.requests, self.grants, self.tokens = [], {}, []
        self.registration, self.deployment_given = None, True
        self.down, self.refusing, self.on_score = False, set(), lambda: None
        self.column_faults = {}  # How a column answers every score, by its link's index.
        self.spoil = {}  # Arguments of `id_token` for the launches that a browser makes.
        app = Flask(__name__)
        app.before_request(self._note)
        for rule, view in {
            "/configuration": self._configuration,
            "/register": self._register,
            "/keys": self._keys,
            "/token": self._token,
            "/roll": self._roll,
            "/columns": self._columns,
            "/columns/<int:column>/scores": self._score,
            "/course/<who>/<link>": self._course,
            "/auth": self._auth,
            "/chosen": self._chosen,
            "/moved": lambda: redirect("/keys"),
            "/favicon.ico": self._nothing,
        }.items():
            app.add_url_rule(rule, rule, view, methods=["GET", "POST"])
        self._server = make_server("127.0.0.1", 0, app, threaded=True, request_handler=_Quiet)
        self.url = f"http://localhost:{self._server.port}"
        self.paging_from = self.url
        self._thread = threading.Thread(target=self._server.serve_forever, args=[0.02])
        self._thread.start()

    def stop(self):
        self._server.shutdown()
        self._thread.join()

    def login_fields(self, who, link=""):
        return {"iss": self.url, "client_id": CLIENT, "login_hint": who, "lti_message_hint": f"link {link}"}

    def id_token(self, who, nonce, link="", course="course-1", signer=None, claims=None):
        """`link` is a link's index, "choose", or "" for one that names nothing. None drops a claim."""
        (name, roles), now = self.people[who], int(time.time())
        gradebook = {"scope": [f"{AGS}scope/score"], "lineitems": f"{self.url}/columns"}
        said = {"iss": self.url, "aud": CLIENT, "sub": who, "nonce": nonce, "iat": now, "exp": now + 600}
        said |= {
            "name": name,
            f"{LTI}version": "1.3.0",
            f"{LTI}deployment_id": DEPLOYMENT,
            f"{LTI}roles": roles,
            f"{LTI}context": {"id": course, "title": f"Title of {course}"},
            f"{AGS}claim/endpoint": gradebook,
            f"{NRPS}claim/namesroleservice": {"context_memberships_url": f"{self.url}/roll"},
        }
        if link == "choose":
            settings = {"deep_link_return_url": f"{self.url}/chosen", "accept_types": ["ltiResourceLink"]}
            said[f"{LTI}message_type"] = "LtiDeepLinkingRequest"
            said[f"{DL}deep_linking_settings"] = settings | {"data": "kept for the platform"}
        else:
            item = {} if link == "" else self.links[int(link)]
            said[f"{LTI}message_type"] = "LtiResourceLinkRequest"
            said |= {f"{LTI}resource_link": {"id": f"link-{link}"}, f"{LTI}custom": item.get("custom")}
            if "lineItem" in item:
                gradebook["lineitem"] = self._column_url(link)
        said = {claim: value for claim, value in (said | (claims or {})).items() if value is not None}
        self.tokens.append(
            jwt.encode(said, signing_key(signer or self.key_id), "RS256", {"kid": self.key_id})
        )
        return self.tokens[-1]

    def accept_links(self, token):
        said = self._from_the_tool(token, self.url)
        assert said[f"{LTI}message_type"] == "LtiDeepLinkingResponse"
        assert (said[f"{LTI}deployment_id"], said[f"{DL}data"]) == (DEPLOYMENT, "kept for the platform")
        self.links += said[f"{DL}content_items"]

    def marks(self, who):
        """Each mark that they have been given, in order."""
        return [score.get("scoreGiven") for score in self.scores if score["userId"] == who]

    def _column_url(self, link):
        return f"{self.url}/columns/{link}?type=1"

    def _from_the_tool(self, token, audience):
        key = jwt.PyJWKSet.from_dict(self.tool_keys())[jwt.get_unverified_header(token)["kid"]]
        required = {"require": ["exp", "iat"]}
        return jwt.decode(token, key, ["RS256"], required, audience=audience, issuer=CLIENT)

    def _note(self):
        self.requests.append(request.path)
        if self.down:
            abort(503)

    def _need(self, scope):
        if scope not in self.grants.get(request.authorization.token, ()):
            abort(401)

    def _nothing(self):
        return ""

    def _configuration(self):
        paths = {"authorization_endpoint": "auth", "token_endpoint": "token", "jwks_uri": "keys"}
        paths["registration_endpoint"] = "register"
        return {"issuer": self.url} | {name: f"{self.url}/{path}" for name, path in paths.items()}

    def _register(self):
        if request.authorization.token != "may register":
            abort(401)
        self.registration = request.json
        deployment = {"deployment_id": DEPLOYMENT} if self.deployment_given else {}
        return request.json | {"client_id": CLIENT, TOOL: request.json[TOOL] | deployment}

    def _keys(self):
        public = {name: RSAAlgorithm.to_jwk(private_key(name).public_key(), True) for name in self.published}
        return {"keys": [key | {"kid": name} for name, key in public.items()]}

    def _token(self):
        assert request.form["grant_type"] == "client_credentials"
        assert self._from_the_tool(request.form["client_assertion"], f"{self.url}/token")["sub"] == CLIENT
        self.grants[token := secrets.token_hex()] = request.form["scope"].split()
        return {"access_token": token, "token_type": "Bearer", "expires_in": 3600}

    def _roll(self):
        """Two people a page."""
        self._need(f"{NRPS}scope/contextmembership.readonly")
        start = request.args.get("from", 0, int)
        listed = [
            {"user_id": who, "name": name, "roles": roles, "lis_person_sourcedid": f"00{who}"}
            for who, (name, roles) in self.people.items()
        ]
        more = (
            {"Link": f'<{self.paging_from}/roll?from={start + 2}>; rel="next"'} if listed[start + 2 :] else {}
        )
        return {"members": listed[start : start + 2]}, more

    def _columns(self):
        self._need(f"{AGS}scope/lineitem.readonly")
        graded = {index: item["lineItem"] for index, item in enumerate(self.links) if "lineItem" in item}
        return [column | {"id": self._column_url(index)} for index, column in graded.items()]

    def _score(self, column):
        self._need(f"{AGS}scope/score")
        assert (request.mimetype, request.args["type"]) == ("application/vnd.ims.lis.v1.score+json", "1")
        if column in self.column_faults:
            return self.column_faults[column]
        score = json.loads(request.data) | {"column": column}
        score["second"] = int(datetime.fromisoformat(score["timestamp"]).timestamp())
        if score["userId"] in self.refusing or score.get("scoreGiven", 0) < 0:
            abort(400)
        theirs = [
            each for each in self.scores if (each["column"], each["userId"]) == (column, score["userId"])
        ]
        if theirs and theirs[-1]["second"] >= score["second"]:
            abort(409)
        self.scores.append(score)
        self.on_score()
        return "", 204

    def _course(self, who, link):
        frame = "<!doctype html><title>Course</title><iframe name=tool width=100% height=640></iframe>"
        return frame + posting(self.registration["initiate_login_uri"], self.login_fields(who, link), "tool")

    def _auth(self):
        asked = request.args
        fixed = [asked[name] for name in ("scope", "response_type", "response_mode", "prompt", "client_id")]
        assert fixed == ["openid", "id_token", "form_post", "none", CLIENT]
        assert asked["redirect_uri"] in self.registration["redirect_uris"]
        link, spoil = asked["lti_message_hint"].removeprefix("link "), dict(self.spoil)
        token = spoil.pop("token", None) or self.id_token(asked["login_hint"], asked["nonce"], link, **spoil)
        return posting(asked["redirect_uri"], {"id_token": token, "state": asked["state"]})

    def _chosen(self):
        self.accept_links(request.form["JWT"])
        return "<h1>The link is saved</h1>"

    def registering(self, invitation):
        """The address that its administrator's browser is sent to."""
        ours = {"openid_configuration": f"{self.url}/configuration", "registration_token": "may register"}
        return f"{invitation}&{urlencode(ours)}"
